package ownership

import (
	"cmp"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"sigs.k8s.io/structured-merge-diff/v6/fieldpath"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// The API server fills in defaults before it notes who has written what. So whoever creates an object without an apply
// is credited with them too. They are in Kubernetes' pkg/apis/core/v1/defaults.go and pkg/apis/apps/v1/defaults.go.

// fixedDefaults has those that depend on nothing else, by the name of the field and of the map or list that it is in.
var fixedDefaults = map[[2]string]any{
	{"", "type"}: "Opaque",

	{"spec", "replicas"}:                int64(1),
	{"spec", "revisionHistoryLimit"}:    int64(10),
	{"spec", "progressDeadlineSeconds"}: int64(600),
	{"strategy", "type"}:                "RollingUpdate",
	{"rollingUpdate", "maxSurge"}:       "25%",
	{"rollingUpdate", "maxUnavailable"}: "25%",

	{"spec", "dnsPolicy"}:                     "ClusterFirst",
	{"spec", "restartPolicy"}:                 "Always",
	{"spec", "schedulerName"}:                 "default-scheduler",
	{"spec", "enableServiceLinks"}:            true,
	{"spec", "terminationGracePeriodSeconds"}: int64(30),
	{"container", "terminationMessagePath"}:   "/dev/termination-log",
	{"container", "terminationMessagePolicy"}: "File",
	{"ports", "protocol"}:                     "TCP",
	{"probe", "timeoutSeconds"}:               int64(1),
	{"probe", "periodSeconds"}:                int64(10),
	{"probe", "successThreshold"}:             int64(1),
	{"probe", "failureThreshold"}:             int64(3),
	{"httpGet", "scheme"}:                     "HTTP",
	{"httpGet", "path"}:                       "/",
	{"grpc", "service"}:                       "",
	{"files", "defaultMode"}:                  int64(0o644),
	{"hostPath", "type"}:                      "",

	{"spec", "type"}:                          "ClusterIP",
	{"spec", "sessionAffinity"}:               "None",
	{"spec", "internalTrafficPolicy"}:         "Cluster",
	{"spec", "externalTrafficPolicy"}:         "Cluster",
	{"spec", "allocateLoadBalancerNodePorts"}: true,
}

// alike has the one name in fixedDefaults for several maps of the same type.
var alike = map[string]string{
	"containers": "container", "initContainers": "container",
	"livenessProbe": "probe", "readinessProbe": "probe", "startupProbe": "probe",
	"configMap": "files", "secret": "files", "projected": "files", "downwardAPI": "files",
}

// placeOf returns the key of a field in fixedDefaults.
func placeOf(path fieldpath.Path) [2]string {
	within := cmp.Or(nameFromEnd(path, 1), nameFromEnd(path, 2))
	return [2]string{cmp.Or(alike[within], within), nameFromEnd(path, 0)}
}

// isDefault reports whether the server would fill in the live value of a field again, if that were removed.
func (f *Fields) isDefault(path fieldpath.Path) bool {
	place := placeOf(path)
	siblings, _ := lookup(f.live.Object, path[:len(path)-1]).(map[string]any)
	live := siblings[place[1]]
	switch place {
	case [2]string{"container", "imagePullPolicy"}:
		return live == DefaultPullPolicy(object.Field[string](siblings, "image"))
	case [2]string{"ports", "targetPort"}:
		return equal(live, siblings["port"])
	case [2]string{"spec", "serviceAccount"}:
		return equal(live, siblings["serviceAccountName"])
	}
	fixed, hasDefault := fixedDefaults[place]
	return hasDefault && equal(live, fixed)
}

// DefaultPullPolicy follows https://kubernetes.io/docs/concepts/containers/images/#imagepullpolicy-defaulting.
func DefaultPullPolicy(image string) string {
	name, _, hasDigest := strings.Cut(image, "@")
	_, tag, hasTag := strings.Cut(name[strings.LastIndex(name, "/")+1:], ":")
	if tag == "latest" || !hasTag && !hasDigest {
		return string(corev1.PullAlways)
	}
	return string(corev1.PullIfNotPresent)
}
