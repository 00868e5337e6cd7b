telemetry: off
apis:
  gomoku:
    root: openapi.yaml
extends: [recommended-strict]
rules:
  info-license: off
  info-license-strict: off
  # StreamMessage describes the data inside a text response, which OpenAPI 3.1 cannot refer to.
  no-unused-components: off
  no-invalid-schema-examples: error
