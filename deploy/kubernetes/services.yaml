# For callers. Any instance answers for any payment.
apiVersion: v1
kind: Service
metadata:
  name: paystate
spec:
  selector: {app.kubernetes.io/name: paystate, app.kubernetes.io/component: server}
  ports:
    - {name: http, port: 8080, targetPort: http}
---
# Gives each pod the name by which the others reach it. A pod can own partitions before it is ready.
apiVersion: v1
kind: Service
metadata:
  name: paystate-peers
spec:
  clusterIP: None
  publishNotReadyAddresses: true
  selector: {app.kubernetes.io/name: paystate, app.kubernetes.io/component: server}
  ports:
    - {name: http, port: 8080, targetPort: http}
