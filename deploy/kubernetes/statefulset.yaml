apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: paystate
spec:
  replicas: 3
  serviceName: paystate-peers
  podManagementPolicy: Parallel
  # Lets a restarted pod's standbys catch up before the next pod goes.
  minReadySeconds: 30
  selector:
    matchLabels: {app.kubernetes.io/name: paystate, app.kubernetes.io/component: server}
  template:
    metadata:
      labels: {app.kubernetes.io/name: paystate, app.kubernetes.io/component: server}
      annotations:
        prometheus.io/scrape: "true"
        prometheus.io/port: "8080"
    spec:
      automountServiceAccountToken: false
      enableServiceLinks: false
      terminationGracePeriodSeconds: 40
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        runAsGroup: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {app.kubernetes.io/name: paystate, app.kubernetes.io/component: server}
      containers:
        - name: paystate
          image: paystate
          args:
            - run
            - --config=/etc/paystate/settings/paystate.properties
            - --config=/etc/paystate/secrets/secrets.properties
          env:
            - name: POD_NAME
              valueFrom:
                fieldRef: {fieldPath: metadata.name}
            - name: PAYSTATE_HTTP_ADVERTISED
              value: $(POD_NAME).paystate-peers:8080
          ports:
            - {name: http, containerPort: 8080}
          # No CPU limit: a throttled stream thread holds its transaction open.
          resources:
            requests: {cpu: "1", memory: 2Gi}
            limits: {memory: 2Gi}
          startupProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: {path: /health/live, port: http}
            periodSeconds: 10
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /health/ready, port: http}
            periodSeconds: 2
            timeoutSeconds: 2
          lifecycle:
            # The Service stops sending requests here a moment after the pod is told to stop.
            preStop:
              exec:
                command: [sleep, "5"]
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: state, mountPath: /var/lib/paystate}
            - {name: settings, mountPath: /etc/paystate/settings, readOnly: true}
            - {name: secrets, mountPath: /etc/paystate/secrets, readOnly: true}
            # RocksDB and lz4 unpack their native libraries here.
            - {name: tmp, mountPath: /tmp}
      volumes:
        - name: settings
          configMap: {name: paystate}
        - name: secrets
          secret: {secretName: paystate}
        - name: tmp
          emptyDir: {}
  # Only a cache of the changelog topic, but it saves a full restore at each restart.
  volumeClaimTemplates:
    - metadata:
        name: state
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: paystate
spec:
  maxUnavailable: 1
  selector:
    matchLabels: {app.kubernetes.io/name: paystate, app.kubernetes.io/component: server}
