import type { components } from '../../../target/generated/openapi';

/** The API's records, generated from docs/reference/openapi.json. */
export type Schemas = components['schemas'];

export type Flow = Schemas['FlowView'];
export type Processor = Flow['processors'][number];
export type Connection = Flow['connections'][number];
export type Group = Flow['groups'][number];
export type Problem = Flow['problems'][number];
export type Edit = Schemas['Edit'];
export type ComponentType = Schemas['CatalogView']['processors'][number];
export type Setting = ComponentType['settings'][number];
export type Queue = Schemas['QueueTarget'];
export type Role = Schemas['NewToken']['role'];
