- type: InvokeHTTP
  properties: {Remote URL: ECHO/echo}
  cases:
    get: {properties: {Remote URL: 'ECHO/echo/${v}?q=${v:urlEncode()}'}, inputs: [{text: unsent, attributes: {v: a b&é}}]}
    without input: {}
    post: {properties: {HTTP Method: POST}, inputs: [{text: é, attributes: {mime.type: text/csv; charset=utf-8}}, '']}
    a method from an attribute: {properties: {HTTP Method: '${m}'}, inputs: [{text: x, attributes: {m: put}}, {text: x, attributes: {m: DELETE}}]}
    no body: {properties: {HTTP Method: POST, send-message-body: false}, inputs: [x]}
    chunks: {properties: {HTTP Method: PATCH, Use Chunked Encoding: true}, inputs: [x]}
    zipped: {properties: {HTTP Method: POST, Content-Encoding: GZIP}, inputs: [x]}
    a form:
      {differs: 'The parts of a form',
       properties: {HTTP Method: POST, form-body-form-name: file, 'post:form:k': '${filename}'}, inputs: [x]}
    headers: {properties: {X-Fixed: 'of ${filename}', Attributes to Send: 'X-.*'}, inputs: [{attributes: {X-A: ' a ', Y-B: b}}]}
    a line break in a header: {properties: {X-V: '${v}'}, inputs: [{attributes: {v: "a\r\nX-Forged: 1"}}]}
    a login: {properties: {Basic Authentication Username: ann, Basic Authentication Password: sesame}, inputs: [x]}
    statuses:
      properties: {Remote URL: 'ECHO/status/${s}'}
      inputs: [{attributes: {s: 201}}, {attributes: {s: 204}}, {attributes: {s: 404}}, {attributes: {s: 429}}, {attributes: {s: 503}}]
    always a response: {properties: {Remote URL: ECHO/status/500, Always Output Response: true}, inputs: [x]}
    a refusal without input: {properties: {Remote URL: ECHO/status/404}}
    into an attribute:
      properties: {Remote URL: ECHO/latin, Put Response Body In Attribute: got, Add Response Headers to Request: true}
      inputs: [x]
    a short attribute: {properties: {Put Response Body In Attribute: got, Max Length To Put In Attribute: 3}, inputs: [x]}
    the body ignored: {properties: {ignore-response-content: true}, inputs: [x]}
    a zipped answer: {properties: {Remote URL: ECHO/gzip}, inputs: [x]}
    redirects:
      properties: {Remote URL: 'ECHO/redirect/${s}', HTTP Method: POST}
      inputs: [{text: x, attributes: {s: 302}}, {text: x, attributes: {s: 307}}]
    a redirect not followed: {properties: {Remote URL: ECHO/redirect/301, Follow Redirects: 'False'}, inputs: [x]}
    named after the URL: {properties: {Remote URL: 'ECHO/echo/a%20b.csv?x=1', flow-file-naming-strategy: URL_PATH}, inputs: [x]}
    no answer: {properties: {Remote URL: ECHO/hang-up}, inputs: [x]}
    no URL: {properties: {Remote URL: '${v}'}, inputs: [{attributes: {v: nonsense}}]}
- type: ListenHTTP
  properties: {Listening Port: '@port'}
  cases:
    files:
      properties: {HTTP Headers to receive as Attributes (Regex): 'X-.*|team', Return Code: 202}
      requests:
        - {head: "POST /contentListener?a=1\nfilename: a.csv\nX-Tag: t\nteam: blue\nOther: o", text: "a\r\nb"}
        - {head: POST /contentListener}
    zipped: {requests: [{head: "POST /contentListener\nContent-Encoding: gzip", text: unzipped, compress: gz}]}
    not zipped after all:
      {differs: 'A body that is not gzip',
       requests: [{head: "POST /contentListener\nContent-Encoding: gzip", text: plain}]}
    another path: {properties: {Base Path: in/here}, requests: [{head: POST /in/here, text: x}, {head: GET /in/here}, {head: GET /in/here/healthcheck}]}
    a wrong path:
      {differs: 'A POST to another path',
       requests: [{head: POST /other, text: x}]}
    put:
      {differs: 'A PUT', gives: 1,
       requests: [{head: PUT /contentListener, text: x}]}
    a name that leads out:
      {differs: 'with folders in it',
       requests: [{head: "POST /contentListener\nfilename: ../../a", text: x}]}
    a form:
      requests:
        - head: "POST /contentListener\nContent-Type: multipart/form-data; boundary=B"
          text: "--B\r\nContent-Disposition: form-data; name=\"k\"\r\n\r\nv\r\n--B\r\nContent-Disposition: form-data; name=\"f\";
            filename=\"a.txt\"\r\nContent-Type: text/plain\r\n\r\nA\r\n--B--\r\n"
    a package:
      {differs: 'A package of FlowFiles',
       requests: [{head: "POST /contentListener\nContent-Type: application/flowfile-v3", text: A, package: {k: v}}]}
- type: HandleHttpRequest
  properties: {Listening Port: '@port', Hostname: 127.0.0.1, HTTP Context Map: '@requests'}
  without: [http.dispatcher.type, http.locale, http.servlet.path, http.context.path]
  cases:
    a query:
      properties: {parameters-to-attributes: a}
      then: {type: HandleHttpResponse, properties: {HTTP Status Code: 200, HTTP Context Map: '@requests'}}
      requests: [{head: "GET /a%20b/c?a=1&a=2&b=x+%C3%A9&flag\nX-Trace: t"}]
    a body:
      then: {type: HandleHttpResponse, properties: {HTTP Status Code: 201, HTTP Context Map: '@requests', X-Method: '${http.method}', X-Empty: '${gone}'}}
      requests: [{head: "PUT /\nContent-Type: text/csv;charset=UTF-8", text: "é\n"}]
    a content type:
      then:
        type: HandleHttpResponse
        properties: {HTTP Status Code: 200, HTTP Context Map: '@requests', Content-Type: application/json}
      requests: [{head: DELETE /x}]
    refusals:
      properties: {Allow GET: false, Allowed Paths: /in/.*}
      then: {type: HandleHttpResponse, properties: {HTTP Status Code: 200, HTTP Context Map: '@requests'}}
      requests: [{head: GET /in/a}, {head: POST /out}, {head: OPTIONS /in/a}]
    a header in lower case:
      differs: 'The name of a header'
      then: {type: HandleHttpResponse, properties: {HTTP Status Code: 200, HTTP Context Map: '@requests'}}
      requests: [{head: "GET /\nx-key: 1\nX-Twice: a\nX-Twice: b"}]
    a cookie:
      differs: 'A cookie'
      then: {type: HandleHttpResponse, properties: {HTTP Status Code: 200, HTTP Context Map: '@requests'}}
      requests: [{head: "GET /\nCookie: a=1"}]
    a line break in a header:
      differs: 'A line break in a header'
      properties: {HTTP Context Map: '@impatient'}
      then: {type: HandleHttpResponse, properties: {HTTP Status Code: 200, HTTP Context Map: '@impatient', X-V: '${http.query.param.v}'}}
      requests: [{head: 'GET /?v=a%0D%0AX-Forged:%201'}]
    a form:
      then: {type: HandleHttpResponse, properties: {HTTP Status Code: 200, HTTP Context Map: '@requests'}}
      requests:
        - head: "POST /\nContent-Type: multipart/form-data; boundary=B"
          text: "--B\r\nContent-Disposition: form-data; name=\"f\"; filename=\"a.txt\"\r\n\r\nA\r\n--B--\r\n"
- type: HandleHttpResponse
  properties: {HTTP Status Code: '${s}', HTTP Context Map: '@requests'}
  cases:
    no open request: {inputs: [{attributes: {s: 200}}, {attributes: {s: 200, http.context.identifier: gone}}]}
    no status: {inputs: [{attributes: {s: ok, http.context.identifier: gone}}]}
- type: PostHTTP
  properties: {Use Chunked Encoding: false}
  cases:
    taken: {differs: 'PostHTTP', properties: {URL: ECHO/status/200}, inputs: [x]}
    refused: {differs: 'PostHTTP', properties: {URL: ECHO/status/404}, inputs: [x]}
