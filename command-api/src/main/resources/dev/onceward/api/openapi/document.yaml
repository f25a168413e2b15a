openapi: 3.1.0
info:
  title: Commands
  version: "1"
  description: >-
    Each POST takes effect once. Make one random key for each operation, and send the same key and body until the
    answer is final. Treat 200 and 201 alike.
  license: {name: Not stated, identifier: LicenseRef-not-stated}
security:
  - bearer: []
tags:
  - {name: Submitting, description: Start a command or get its outcome again.}
  - {name: Following, description: Find out what became of your commands.}
paths:
  /commands/{id}:
    get:
      operationId: getCommand
      summary: Get a command's status
      tags: [Following]
      parameters:
        - $ref: "#/components/parameters/Id"
        - $ref: "#/components/parameters/Prefer"
      responses:
        "200": {$ref: "#/components/responses/Status"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/CommandNotFound"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /commands/by-key:
    get:
      operationId: getCommandByKey
      summary: Get a command's status by its key
      tags: [Following]
      parameters:
        - {name: type, in: query, required: true, description: The command type's name., schema: {type: string}}
        - {name: key, in: query, required: true, description: The idempotency key., schema: {type: string}}
        - $ref: "#/components/parameters/Prefer"
      responses:
        "200": {$ref: "#/components/responses/Status"}
        "400": {$ref: "#/components/responses/QueryInvalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/CommandNotFound"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /commands:
    get:
      operationId: listCommands
      summary: List your commands in one unfinished state
      tags: [Following]
      parameters:
        - name: state
          in: query
          required: true
          description: The state.
          schema: {type: string, enum: [pending, calling, awaiting_verification, parked]}
        - {name: cursor, in: query, description: The last page's next., schema: {type: string}}
      responses:
        "200": {$ref: "#/components/responses/Page"}
        "400": {$ref: "#/components/responses/QueryInvalid"}
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}
  /commands/{id}/cancel:
    post:
      operationId: cancelCommand
      summary: Cancel a command that has had no effect
      tags: [Following]
      parameters:
        - $ref: "#/components/parameters/Id"
      responses:
        "200": {$ref: "#/components/responses/Status"}
        "202":
          $ref: "#/components/responses/Status"
          description: It is cancelled, and ends once what it had reserved is released.
        "401": {$ref: "#/components/responses/Unauthenticated"}
        "403": {$ref: "#/components/responses/Forbidden"}
        "404": {$ref: "#/components/responses/CommandNotFound"}
        "409": {$ref: "#/components/responses/TooLate"}
        "500": {$ref: "#/components/responses/InternalError"}
        "503": {$ref: "#/components/responses/Unavailable"}
components:
  securitySchemes:
    bearer: {type: http, scheme: bearer, bearerFormat: JWT}
  parameters:
    Id: {name: id, in: path, required: true, description: The command's id., schema: {type: string, format: uuid}}
    IdempotencyKey:
      name: Idempotency-Key
      in: header
      required: true
      description: 1 to 255 printable ASCII characters, bare or as an RFC 9651 string. A UUID is lower-cased.
      schema: {type: string, pattern: "^[ -~]+$"}
    Prefer:
      name: Prefer
      in: header
      description: wait=N holds the request for up to N seconds, at most 25, until the command is final.
      schema: {type: string, examples: [wait=10]}
    Traceparent: {name: traceparent, in: header, description: W3C trace context., schema: {type: string}}
  headers:
    Location: {description: The command's status., required: true, schema: {type: string, format: uri-reference}}
    IdempotentReplayed: {description: An earlier request made the record., schema: {type: string, const: "true"}}
    IdempotencyExpires: {description: The HTTP date until which the outcome replays., schema: {type: string}}
    PreferenceApplied: {description: The wait that was granted., schema: {type: string}}
    RetryAfter: {description: Seconds to wait before asking again., schema: {type: integer}}
    WwwAuthenticate: {description: The scheme to use., required: true, schema: {type: string}}
  responses:
    Status:
      description: The command's status, in any state.
      headers:
        Location: {$ref: "#/components/headers/Location"}
        Idempotency-Expires: {$ref: "#/components/headers/IdempotencyExpires"}
        Preference-Applied: {$ref: "#/components/headers/PreferenceApplied"}
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/json:
          schema: {$ref: "#/components/schemas/Status"}
    Page:
      description: Up to 100 commands.
      content:
        application/json:
          schema:
            type: object
            required: [items, next]
            properties:
              items: {type: array, items: {$ref: "#/components/schemas/Status"}}
              next: {type: [string, "null"]}
    RequestInvalid:
      description: The key or the body is missing, malformed or invalid. This request stored nothing.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [key-missing, key-invalid, body-invalid]}}}
    QueryInvalid:
      description: A parameter is missing or malformed.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [query-invalid, key-invalid]}}}
    Unauthenticated:
      description: There is no token, or a bad one.
      headers:
        WWW-Authenticate: {$ref: "#/components/headers/WwwAuthenticate"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [unauthenticated]}}}
    Forbidden:
      description: The token lacks a tenant, a subject or the scope.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [forbidden]}}}
    CommandNotFound:
      description: The command is unknown, or another caller's.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [command-not-found]}}}
    RequestTimeout:
      description: The body did not arrive whole. Retry with the same key.
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [request-timeout]}}}
    TooLate:
      description: The command is final, or its external call may have left.
      headers:
        Location: {$ref: "#/components/headers/Location"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [too-late]}}}
    ResultExpired:
      description: The command is final and its result is purged. Nothing runs.
      headers:
        Location: {$ref: "#/components/headers/Location"}
        Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
        Preference-Applied: {$ref: "#/components/headers/PreferenceApplied"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [result-expired]}}}
    BodyTooLarge:
      description: The body holds more than 256 KiB.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [body-too-large]}}}
    MediaTypeUnsupported:
      description: The body is not application/json in UTF-8.
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [media-type-unsupported]}}}
    BacklogFull:
      description: The tenant has too many unfinished commands. Retry with the same key.
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [backlog-full]}}}
    InternalError:
      description: A bug. Retry with the same key.
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [internal-error]}}}
    Unavailable:
      description: The database or the key source does not answer, or the API is full. Retry with the same key.
      headers:
        Retry-After: {$ref: "#/components/headers/RetryAfter"}
      content:
        application/problem+json:
          schema: {$ref: "#/components/schemas/Problem", properties: {code: {enum: [unavailable]}}}
  schemas:
    Status:
      type: object
      required: [id, type, key, state, final, attempts, createdAt]
      properties:
        id: {type: string, format: uuid}
        type: {type: string}
        key: {type: string}
        state: {type: string, enum: [pending, calling, awaiting_verification, parked, succeeded, rejected]}
        final: {type: boolean}
        attempts: {type: integer, minimum: 0}
        createdAt: {type: string, format: date-time}
        completedAt: {type: string, format: date-time}
        expiresAt: {type: string, format: date-time}
        expired: {type: boolean, description: The result or the problem has been purged.}
        result: {description: The result of a command that has succeeded.}
        problem: {$ref: "#/components/schemas/Problem"}
    Problem:
      type: object
      required: [type, title, status, detail, code, retryable]
      properties:
        type: {type: string, format: uri}
        title: {type: string}
        status: {type: integer}
        detail: {type: string}
        code: {type: string}
        retryable: {type: boolean, description: Whether the same request can succeed later.}
        state: {type: string, enum: [succeeded, rejected], description: "Present if the command is final: it was rejected, or its result has expired."}
        errors:
          type: array
          items:
            type: object
            required: [pointer, detail]
            properties:
              pointer: {type: string, format: json-pointer}
              detail: {type: string}
