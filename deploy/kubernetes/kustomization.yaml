# Edit paystate.properties and the image, create the secret, and apply:
#
#   kubectl create secret generic paystate --from-file=secrets.properties
#   kubectl apply -k deploy/kubernetes
#
# docs/operations.md says what secrets.properties holds.
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization

resources:
  - reconcile.yaml
  - services.yaml
  - statefulset.yaml

images:
  - name: paystate
    newName: registry.example.com/paystate
    newTag: 0.1.0

# The generated name follows the content, so a changed setting restarts the pods one by one.
configMapGenerator:
  - name: paystate
    files: [paystate.properties]
