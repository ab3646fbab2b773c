# Where kustomize fills in $(NAMESPACE).
varReference:
  - {kind: ScaledObject, path: spec/triggers/metadata/query}
