apiVersion: v1
kind: Service
metadata:
  name: &name shop # +operator-builder:field:parent=metadata.name,type=string
spec:
  selector:
    examples.phaseline.io/webapp: *name
  ports:
    - name: http
      port: 80
      targetPort: http
---
# +operator-builder:resource:field=host,value="",include=false
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: &ingress shop # +operator-builder:field:parent=metadata.name,type=string
spec:
  rules:
    # +operator-builder:field:name=host,type=string,default="",description=`
    # The host name under which the cluster's default ingress class serves the application.
    # Without one, there is no Ingress.`
    - host: shop.example.com
      http:
        paths:
          - path: /
            pathType: Prefix
            backend:
              service:
                name: *ingress
                port:
                  name: http
