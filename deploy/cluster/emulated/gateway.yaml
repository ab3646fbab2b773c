# The way in for players, in place of an ingress.
apiVersion: v1
kind: Service
metadata:
  name: gateway-node-port
spec:
  type: NodePort
  selector: {app.kubernetes.io/component: gateway}
  ports:
    - {port: 8080, targetPort: http, nodePort: 30080}
