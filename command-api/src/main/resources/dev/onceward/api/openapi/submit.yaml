operationId: submit$Name
summary: Submit $name
tags: [Submitting]
parameters:
  - $ref: "#/components/parameters/IdempotencyKey"
  - $ref: "#/components/parameters/Prefer"
  - $ref: "#/components/parameters/Traceparent"
requestBody:
  required: true
  content:
    application/json:
      schema: {$ref: "#/components/schemas/$NameRequest"}
responses:
  "200":
    description: It succeeded earlier. These are the stored bytes.
    headers: &final
      Location: {$ref: "#/components/headers/Location"}
      Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
      Idempotency-Expires: {$ref: "#/components/headers/IdempotencyExpires"}
      Preference-Applied: {$ref: "#/components/headers/PreferenceApplied"}
    content: &result
      application/json:
        schema: {$ref: "#/components/schemas/$NameResult"}
  "201":
    description: It succeeded, and this request made the record and waited for it.
    headers: *final
    content: *result
  "202":
    description: It is recorded and not final. Poll its location, or send the same request again.
    headers:
      Location: {$ref: "#/components/headers/Location"}
      Idempotent-Replayed: {$ref: "#/components/headers/IdempotentReplayed"}
      Preference-Applied: {$ref: "#/components/headers/PreferenceApplied"}
      Retry-After: {$ref: "#/components/headers/RetryAfter"}
    content:
      application/json:
        schema: {$ref: "#/components/schemas/Status"}
  "400": {$ref: "#/components/responses/RequestInvalid"}
  "401": {$ref: "#/components/responses/Unauthenticated"}
  "402": &rejected
    description: It was rejected, with the handler's own code and status. These are the stored bytes. A new try needs a new key.
    headers: *final
    content: &problem
      application/problem+json:
        schema: {$ref: "#/components/schemas/Problem"}
  "403": {$ref: "#/components/responses/Forbidden"}
  "404": *rejected
  "408": {$ref: "#/components/responses/RequestTimeout"}
  "409":
    description: The key was used with another body (key-reused), and nothing runs. Or, if state is rejected, the handler chose this status.
    headers: *final
    content: *problem
  "410": {$ref: "#/components/responses/ResultExpired"}
  "413": {$ref: "#/components/responses/BodyTooLarge"}
  "415": {$ref: "#/components/responses/MediaTypeUnsupported"}
  "422": *rejected
  "429": {$ref: "#/components/responses/BacklogFull"}
  "500": {$ref: "#/components/responses/InternalError"}
  "503": {$ref: "#/components/responses/Unavailable"}
