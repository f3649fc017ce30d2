# Commands and HTTP, in the form of standard.yaml.

- types: ExecuteStreamCommand
  both: {Command Path: tr, Command Arguments: "\"a;b\";${c:replace(';', \"x\")}", Ignore STDIN: true, Max Attribute Length: 256, TZ: UTC}
  one: {argumentsStrategy: Command Arguments Property}
  two: {Command Arguments Strategy: Command Arguments Property}
  gives: {type: ExecuteStreamCommand, command: [tr, a;b, "${c:replace(';', \"x\")}"], environment: {TZ: UTC}, stdin: false}
- types: ExecuteProcess
  both: {Command: df, Command Arguments: -P "a b", Batch Duration: 1 sec}
  one: {Output MIME type: text/plain}
  two: {MIME Type: text/plain}
  gives: {type: ExecuteProcess, command: [df, -P, a b], batch: 1 sec, fail-on-status: false, mime-type: text/plain}

- types: InvokeHTTP
  both: {HTTP Method: POST, Connection Timeout: 9 secs, Accept: text/csv, 'post:form:k': v}
  one: {Remote URL: 'http://shop.example/${id}', Read Timeout: 1 min, Follow Redirects: 'False', Attributes to Send: X-.*,
        Put Response Body In Attribute: got, Max Length To Put In Attribute: 99, Content-Type: a/b, Useragent: etl,
        Always Output Response: true, Content-Encoding: GZIP, Proxy Host: proxy.example, Proxy Port: 3128, Proxy Type: http,
        disable-http2: 'False', use-etag: false, Penalize on "No Retry": false}
  two: {HTTP URL: 'http://shop.example/${id}', Socket Read Timeout: 1 min, Response Redirects Enabled: 'False',
        Request Header Attributes Pattern: X-.*, Response Body Attribute Name: got, Response Body Attribute Size: 99,
        Request Content-Type: a/b, Request User-Agent: etl, Response Generation Required: true,
        Request Content-Encoding: GZIP, Proxy Host: proxy.example, Proxy Port: 3128, Socket Write Timeout: 15 secs}
  gives: {type: InvokeHTTP, url: 'http://shop.example/${id}', encode-values: false, method: POST, when-down: route,
          headers: {User-Agent: etl, Accept: text/csv}, attributes-as-headers: X-.*, content-type: a/b, gzip: true,
          form: {k: v}, proxy: {host: proxy.example, port: 3128}, follow-redirects: false, connect-timeout: 9 secs,
          read-timeout: 1 min, response-attribute: got, max-attribute-size: 99 B, always-respond: true}
- types: ListenHTTP
  both: {Listening Port: 8081, Return Code: 204, Max Unconfirmed Flowfile Time: 60 secs}
  one: {HTTP Headers to receive as Attributes (Regex): X-.*, Authorized DN Pattern: .*, client-authentication: AUTO, max-thread-pool-size: 9}
  two: {HTTP Headers for Attributes: X-.*, Authorized Subject DN Pattern: .*, Client Authentication: AUTO, Maximum Thread Pool Size: 9}
  gives: {type: ListenHTTP, host: 0.0.0.0, port: 8081, format: file, path: contentListener, status: 204, headers: X-.*,
          max-request-size: 1 GB, max-requests: 9}
- types: HandleHttpRequest
  both: {Listening Port: 8081, HTTP Context Map: id-requests, Allow GET: false, Allow PUT: false, Additional HTTP Methods: PATCH}
  one: {parameters-to-attributes: 'a,b', container-queue-size: 50, multipart-request-max-size: 1 MB}
  two: {Parameters to Attributes: 'a,b', Container Queue Size: 50, HTTP Protocols: HTTP_1_1}
  gives: {type: HandleHttpRequest, host: 0.0.0.0, port: 8081, methods: [POST, DELETE, PATCH], parameters: [a, b],
          timeout: 9 secs, max-requests: 5000}
- types: HandleHttpResponse
  both: {HTTP Status Code: 201, HTTP Context Map: id-requests, Content-Type: text/html}
  one: {Attributes to add to the HTTP Response (Regex): X-.*}
  two: {Attributes for HTTP Response: X-.*}
  gives: {type: HandleHttpResponse, status: 201, headers: {Content-Type: text/html}, attributes-as-headers: X-.*}
