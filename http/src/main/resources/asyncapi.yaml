asyncapi: 3.0.0
info:
  title: Paystate
  version: 0.1.0
