- type: RetryFlowFile
  cases:
    counting: {inputs: [first, {text: third, attributes: {flowfile.retries: 2}}]}
    exceeded: {properties: {why: 'gave up on ${filename}'}, inputs: [{attributes: {flowfile.retries: 3}}]}
    a count that is no number: {inputs: [{attributes: {flowfile.retries: x}}]}
    failing on that: {properties: {Fail on Non-numerical Overwrite: true}, inputs: [{attributes: {flowfile.retries: x}}]}
    another's count: {inputs: [{attributes: {flowfile.retries: 1, flowfile.retries.uuid: other}}]}
    another's count reset: {properties: {reuse-mode: reset}, inputs: [{attributes: {flowfile.retries: 3, flowfile.retries.uuid: other}}]}
    the most from an attribute:
      properties: {maximum-retries: '${most}', retry-attribute: my.retries}
      inputs: [{attributes: {most: 1, my.retries: 1}}, {attributes: {most: 2, my.retries: 1}}, {attributes: {most: x}}]
- type: ControlRate
  properties: {Time Duration: 1 hour}
  cases:
    a count: {properties: {Rate Control Criteria: flowfile count, Maximum Rate: 2}, live: true, inputs: [a, b, c]}
    a size: {properties: {Rate Control Criteria: data rate, Maximum Rate: 4 B}, live: true, inputs: [aaa, bbb, ccc]}
    larger than the limit: {properties: {Rate Control Criteria: data rate, Maximum Rate: 2 B}, live: true, inputs: [aaaa, b]}
    groups:
      properties: {Rate Control Criteria: flowfile count, Maximum Rate: 1, Grouping Attribute: k}
      live: true
      inputs: [{text: a, attributes: {k: 1}}, {text: b, attributes: {k: 1}}, {text: c, attributes: {k: 2}}]
    a sum:
      properties: {Rate Control Criteria: attribute value, Maximum Rate: 10, Rate Controlled Attribute: n}
      live: true
      inputs: [{attributes: {n: x}}, {attributes: {n: -1}}, none, {attributes: {n: 10}}, {attributes: {n: 1}}]
