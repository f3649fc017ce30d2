import type { cluster as english } from '../en/cluster';

export const cluster: typeof english = {
  clusterNamed: (name) => `클러스터 “${name}”`,
  cpuShare: 'CPU',
  diskShare: '디스크',
  drain: '드레인',
  drained: '남은 데이터가 없어 중지해도 됩니다.',
  drainsNode: (name) => `${name} 노드가 새 작업을 받지 않고, 남은 작업을 다른 노드에 넘깁니다.`,
  flowRevision: '리비전',
  giveUp: '제외',
  givesUpNode: (name) =>
    `Kafka에서 ${name} 노드를 기다리던 데이터가 다른 노드로 넘어갑니다. 이 노드의 디스크에 있는 데이터는 그대로 남습니다.`,
  kafkaDown: '응답한 노드가 Kafka에 연결하지 못합니다. 로컬 작업은 계속되고, 공유 작업은 대기합니다.',
  lastSeen: (time) => `마지막 신호 ${time}`,
  noCluster: '이 노드는 클러스터에 속해 있지 않습니다',
  noClusterHint: '여러 노드에서 이 플로우를 실행하려면 `--cluster BROKERS`로 노드를 시작하세요.',
  nodeFailures: '실패',
  nodeIn: '초당 입력',
  nodeOut: '초당 출력',
  nodeQueued: '대기',
  nodeSources: '단일 실행 소스',
  nodeState: '상태',
  nodeStates: { up: '정상', draining: '드레인 중', stopped: '중지됨', lost: '연결 끊김', unknown: '알 수 없음' },
  nodesMissing: (count) => `응답하지 않는 노드 ${count}개는 이 수치에 포함되지 않았습니다.`,
  nodesRunning: (running, all) => `노드 ${all}개 중 ${running}개 실행 중`,
  oldFlow: '최신 플로우를 실행할 수 없습니다.',
  takeWork: '재개',
};
