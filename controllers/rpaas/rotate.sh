set -euo pipefail

# One patch moves each key up and puts a new one first, so that no pod sees half a rotation.
patch=
for ((i = SESSION_TICKET_KEYS - 1; i > 0; i--)); do
  patch+="{\"op\":\"copy\",\"from\":\"/data/ticket.$((i - 1)).key\",\"path\":\"/data/ticket.${i}.key\"},"
done
key=$(openssl rand "${SESSION_TICKET_KEY_LENGTH}" | openssl base64 -A)
patch+="{\"op\":\"add\",\"path\":\"/data/ticket.0.key\",\"value\":\"${key}\"}"
kubectl patch secret "${SECRET_NAME}" --namespace "${SECRET_NAMESPACE}" --type json --patch "[${patch}]"

# A change to a pod has the kubelet refresh its volumes at once.
export TZ=UTC
printf -v now '%(%Y-%m-%dT%H:%M:%SZ)T' -1
kubectl annotate pods --namespace "${SECRET_NAMESPACE}" --selector "${NGINX_LABEL_SELECTOR}" --overwrite \
  "rpaas.extensions.tsuru.io/last-session-ticket-key-rotation=${now}"
