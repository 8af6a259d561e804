package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
)

// RpaasPrefix starts the keys of the labels and annotations of nginx as a service.
const RpaasPrefix = "rpaas.extensions.tsuru.io/"

// The labels of an RpaasInstance, of its children and of its certificates.
const (
	RpaasInstanceNameLabel    = RpaasPrefix + "instance-name"
	RpaasServiceNameLabel     = RpaasPrefix + "service-name"
	RpaasPlanNameLabel        = RpaasPrefix + "plan-name"
	RpaasTeamOwnerLabel       = RpaasPrefix + "team-owner"
	RpaasClusterNameLabel     = RpaasPrefix + "cluster-name"
	RpaasCertificateNameLabel = RpaasPrefix + "certificate-name"
)

// RpaasInstance is one team's fleet of nginx, shaped by a plan and by flavors.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:shortName=rpaas
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.currentReplicas,selectorpath=.status.podSelector
// +kubebuilder:printcolumn:name="Suspended",type=boolean,JSONPath=`.spec.suspend`
// +kubebuilder:printcolumn:name="Shutdown",type=boolean,JSONPath=`.spec.shutdown`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="IPs",type=string,JSONPath=`.status.externalAddresses.ips[*]`
// +kubebuilder:printcolumn:name="Hostnames",type=string,JSONPath=`.status.externalAddresses.hostnames[*]`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
type RpaasInstance struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   RpaasInstanceSpec   `json:"spec,omitempty"`
	Status RpaasInstanceStatus `json:"status,omitzero"`
}

// StandardStatus returns what the engine writes.
func (i *RpaasInstance) StandardStatus() *status.Standard { return &i.Status.Standard }

// TeamOwner is the team that the instance belongs to. Users' templates call it.
func (i *RpaasInstance) TeamOwner() string { return i.Labels[RpaasTeamOwnerLabel] }

// ClusterName is the cluster that the instance runs in. Users' templates call it.
func (i *RpaasInstance) ClusterName() string { return i.Labels[RpaasClusterNameLabel] }

// RpaasInstanceSpec is the spec of an instance or a validation, and a flavor's part of one.
// Users' templates rely on the Go names of all that is in it.
type RpaasInstanceSpec struct {
	// Replicas is the number of pods. Unset leaves the Deployment's count alone.
	Replicas *int32 `json:"replicas,omitempty"`

	// PlanName names the RpaasPlan.
	PlanName string `json:"planName,omitempty"`
	// PlanNamespace holds the plan and the flavors. It defaults to the instance's namespace.
	// Another has to name the instance's in its annotation phaseline.io/readable-from.
	PlanNamespace string `json:"planNamespace,omitempty"`
	// Flavors are laid over this spec in order, after the default flavors.
	Flavors []string `json:"flavors,omitempty"`
	// PlanTemplate is laid over the plan.
	PlanTemplate *RpaasPlanSpec `json:"planTemplate,omitempty"`

	// Binds are the backends. The first one serves /.
	Binds []Bind `json:"binds,omitempty"`
	// Blocks are snippets of nginx.conf, and Go templates, under the keys root, http, server, lua-server and
	// lua-worker.
	Blocks map[string]Value `json:"blocks,omitempty"`
	// ServerBlocks are snippets for one host name each.
	ServerBlocks []ServerBlock `json:"serverBlocks,omitempty"`
	// Locations are the routes.
	Locations []Location `json:"locations,omitempty"`

	// DNS has external-dns publish the Service as NAME.ZONE.
	DNS *DNSConfig `json:"dns,omitempty"`
	// TLS lists the instance's own certificates.
	TLS []nginxv1alpha1.NginxTLS `json:"tls,omitempty"`
	// DynamicCertificates are issued by cert-manager.
	DynamicCertificates *DynamicCertificates `json:"dynamicCertificates,omitempty"`
	// CertificateSpec goes into each of those.
	CertificateSpec      *CertificateSpec      `json:"certificateSpec,omitempty"`
	TLSSessionResumption *TLSSessionResumption `json:"tlsSessionResumption,omitempty"`

	Service     *nginxv1alpha1.NginxService    `json:"service,omitempty"`
	Ingress     *nginxv1alpha1.NginxIngress    `json:"ingress,omitempty"`
	PodTemplate nginxv1alpha1.NginxPodTemplate `json:"podTemplate,omitzero"`
	Lifecycle   *nginxv1alpha1.NginxLifecycle  `json:"lifecycle,omitempty"`
	// ProxyProtocol declares the ports 9080 and 9443. Blocks or the plan's template have to listen on them.
	ProxyProtocol bool `json:"proxyProtocol,omitempty"`

	// Files are mounted under /etc/nginx/extra_files.
	Files []File `json:"files,omitempty"`
	// ExtraFiles is the older form of files, and counts only without them.
	ExtraFiles *nginxv1alpha1.FilesRef `json:"extraFiles,omitempty"`

	// ConfigHistoryLimit is the number of config ConfigMaps to keep. Unset or below 1 means 10.
	ConfigHistoryLimit *int `json:"configHistoryLimit,omitempty"`

	Autoscale *RpaasInstanceAutoscaleSpec `json:"autoscale,omitempty"`
	// EnablePodDisruptionBudget lets evictions take at most 10% of the pods at a time.
	EnablePodDisruptionBudget *bool `json:"enablePodDisruptionBudget,omitempty"`

	// AllowedUpstreams are for templates, and for the ACL that is derived from the instance.
	AllowedUpstreams []AllowedUpstream `json:"allowedUpstreams,omitempty"`
	// UpstreamOptions are for templates.
	UpstreamOptions []UpstreamOptions `json:"upstreamOptions,omitempty"`

	// Suspend stops all writes for the instance.
	// +kubebuilder:default=false
	Suspend *bool `json:"suspend,omitempty"`
	// Shutdown scales the instance to no pods.
	// +kubebuilder:default=false
	Shutdown bool `json:"shutdown,omitempty"`
}

// DNSConfig places an instance in a DNS zone.
type DNSConfig struct {
	// Zone is the domain in which the instance gets the host name NAME.ZONE.
	Zone string `json:"zone"`
	// TTL is in seconds.
	TTL *int32 `json:"ttl,omitempty"`
}

// File is a key of a ConfigMap, mounted as a file.
type File struct {
	// Name is the file's, under /etc/nginx/extra_files.
	Name      string                       `json:"name"`
	ConfigMap *corev1.ConfigMapKeySelector `json:"configMap,omitempty"`
}

// RpaasInstanceStatus is the status of an instance. Its observedGeneration is the last one that has been rolled out, or
// that has stalled.
type RpaasInstanceStatus struct {
	status.Standard `json:",inline"`

	// LastAppliedGeneration is the last one that has been rolled out. It is set only while a later one is stalled.
	LastAppliedGeneration *int64 `json:"lastAppliedGeneration,omitempty"`

	// RevisionHash stands for the spec and the certificates that were last rolled out.
	RevisionHash string `json:"revisionHash,omitempty"`
	// ConfigVersion is that of the rules by which the config was last rolled out.
	ConfigVersion int32 `json:"configVersion,omitempty"`
	// WantedNginxRevisionHash stands for the spec that the Nginx should have, replicas aside.
	WantedNginxRevisionHash string `json:"wantedNginxRevisionHash,omitempty"`
	// ObservedNginxRevisionHash stands for the one that it has.
	ObservedNginxRevisionHash string `json:"observedNginxRevisionHash,omitempty"`
	// NginxUpdated says that those two are equal.
	// +optional
	NginxUpdated bool `json:"nginxUpdated"`

	// CurrentReplicas is the number of pods.
	CurrentReplicas int32 `json:"currentReplicas,omitempty"`
	// PodSelector selects them.
	PodSelector       string            `json:"podSelector,omitempty"`
	ExternalAddresses ExternalAddresses `json:"externalAddresses,omitzero"`
}

// ExternalAddresses are those of an instance's load balancers.
type ExternalAddresses struct {
	// IPs are the addresses of the load balancers.
	IPs []string `json:"ips,omitempty"`
	// Hostnames are the host names of the load balancers.
	Hostnames []string `json:"hostnames,omitempty"`
}

// RpaasInstanceList is a list of RpaasInstances.
//
// +kubebuilder:object:root=true
type RpaasInstanceList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []RpaasInstance `json:"items"`
}
