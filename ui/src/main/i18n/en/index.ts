import { canvas } from './canvas';
import { cluster } from './cluster';
import { data } from './data';
import { general } from './general';
import { node } from './node';

export const en = { ...general, ...canvas, ...data, ...node, ...cluster };
