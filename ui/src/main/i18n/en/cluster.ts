import { counted } from './counted';

/** The nodes of a cluster. */
export const cluster = {
  clusterNamed: (name: string) => `Cluster “${name}”`,
  cpuShare: 'CPU',
  diskShare: 'Disk',
  drain: 'Drain',
  drained: 'It holds nothing, and can be stopped.',
  drainsNode: (name: string) => `${name} takes no new work, and hands what it has to the other nodes.`,
  flowRevision: 'Revision',
  giveUp: 'Give up',
  givesUpNode: (name: string) =>
    `What waits for ${name} in Kafka goes to the other nodes. What is on its disk is left there.`,
  kafkaDown: 'The node that answered does not reach Kafka. Local work goes on, and shared work waits.',
  lastSeen: (time: string) => `Last heard at ${time}`,
  noCluster: 'This node is in no cluster',
  noClusterHint: 'Start nodes with `--cluster BROKERS` to run this flow on several.',
  nodeFailures: 'Failed',
  nodeIn: 'In per second',
  nodeOut: 'Out per second',
  nodeQueued: 'Queued',
  nodeSources: 'Run-once sources',
  nodeState: 'State',
  nodeStates: { up: 'Up', draining: 'Draining', stopped: 'Stopped', lost: 'Lost', unknown: 'Unknown' },
  nodesMissing: (count: number) =>
    `These figures leave out ${count === 1 ? 'a node that does' : `${count} nodes that do`} not answer.`,
  nodesRunning: (running: number, all: number) => `${running} of ${counted(all, 'node')} running`,
  oldFlow: 'It cannot run the latest flow.',
  takeWork: 'Resume',
};
