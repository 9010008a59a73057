openapi: 3.1.0
info:
  title: Paystate
  version: 0.1.0
