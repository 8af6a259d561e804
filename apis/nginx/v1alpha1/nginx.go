package v1alpha1

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/apis/status"
)

// Nginx is a Deployment of nginx, with a Service and, if asked for, an Ingress.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:path=nginxes,singular=nginx
// +kubebuilder:subresource:status
// +kubebuilder:subresource:scale:specpath=.spec.replicas,statuspath=.status.currentReplicas,selectorpath=.status.podSelector
// +kubebuilder:printcolumn:name="Current",type=integer,JSONPath=`.status.currentReplicas`
// +kubebuilder:printcolumn:name="Desired",type=integer,JSONPath=`.spec.replicas`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
// +kubebuilder:printcolumn:name="Ingress IPs",type=string,JSONPath=`.status.ingresses[*].ips[*]`
// +kubebuilder:printcolumn:name="Service IPs",type=string,JSONPath=`.status.services[*].ips[*]`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
type Nginx struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec   NginxSpec   `json:"spec,omitempty"`
	Status NginxStatus `json:"status,omitzero"`
}

// StandardStatus returns what the engine writes.
func (n *Nginx) StandardStatus() *status.Standard { return &n.Status.Standard }

// NginxSpec is the spec of an Nginx. Its JSON goes into an annotation of the Deployment, field order included.
type NginxSpec struct {
	// Replicas is the number of pods. Unset leaves the Deployment's count alone.
	Replicas *int32 `json:"replicas,omitempty"`
	// Image defaults to nginx:latest.
	Image string `json:"image,omitempty"`
	// Config replaces the image's nginx.conf.
	Config *ConfigRef `json:"config,omitempty"`
	// TLS lists the Secrets that are mounted under /etc/nginx/certs.
	TLS         []NginxTLS       `json:"tls,omitempty"`
	PodTemplate NginxPodTemplate `json:"podTemplate,omitempty"`
	Service     *NginxService    `json:"service,omitempty"`
	// Ingress, even if empty, asks for an Ingress.
	Ingress *NginxIngress `json:"ingress,omitempty"`
	// ExtraFiles is mounted at /etc/nginx/extra_files.
	ExtraFiles *FilesRef `json:"extraFiles,omitempty"`
	// HealthcheckPath is what the readiness probe asks for.
	HealthcheckPath string `json:"healthcheckPath,omitempty"`
	// Resources are those of the nginx container.
	Resources corev1.ResourceRequirements `json:"resources,omitempty"`
	Cache     NginxCacheConfig            `json:"cache,omitempty"`
	Lifecycle *NginxLifecycle             `json:"lifecycle,omitempty"`
}

// ConfigKind says where an nginx.conf is.
type ConfigKind string

// The places of an nginx.conf.
const (
	ConfigKindConfigMap ConfigKind = "ConfigMap"
	ConfigKindInline    ConfigKind = "Inline"
)

// ConfigRef is an nginx.conf.
type ConfigRef struct {
	// Kind is ConfigMap or Inline.
	Kind ConfigKind `json:"kind"`
	// Name is that of a ConfigMap with the key nginx.conf.
	Name string `json:"name,omitempty"`
	// Value is the text, for Inline.
	Value string `json:"value,omitempty"`
}

// NginxTLS is a certificate.
type NginxTLS struct {
	// SecretName names a Secret with the keys tls.crt and tls.key.
	SecretName string `json:"secretName"`
	// Hosts are the names that it is served for.
	Hosts []string `json:"hosts,omitempty"`
}

// NginxPodTemplate is what can be said of the pods.
type NginxPodTemplate struct {
	Affinity *corev1.Affinity `json:"affinity,omitempty"`
	// NodeSelector has the labels that a pod's node has to have.
	NodeSelector map[string]string `json:"nodeSelector,omitempty"`
	// Annotations go on each pod.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels go on each pod.
	Labels map[string]string `json:"labels,omitempty"`
	// HostNetwork also moves the default ports to 80 and 443.
	HostNetwork bool `json:"hostNetwork,omitempty"`
	// Ports are those of the nginx container. http and https are added unless they are among them.
	Ports []corev1.ContainerPort `json:"ports,omitempty"`
	// TerminationGracePeriodSeconds is how long a pod has to finish its requests before it is killed.
	TerminationGracePeriodSeconds *int64                     `json:"terminationGracePeriodSeconds,omitempty"`
	PodSecurityContext            *corev1.PodSecurityContext `json:"podSecurityContext,omitempty"`
	// ContainerSecurityContext is that of the nginx container.
	ContainerSecurityContext *corev1.SecurityContext `json:"containerSecurityContext,omitempty"`
	// Volumes are added to each pod.
	Volumes []corev1.Volume `json:"volumes,omitempty"`
	// VolumeMounts are those of the nginx container.
	VolumeMounts []corev1.VolumeMount `json:"volumeMounts,omitempty"`
	// InitContainers run before nginx starts.
	InitContainers []corev1.Container `json:"initContainers,omitempty"`
	// Containers are sidecars.
	Containers    []corev1.Container              `json:"containers,omitempty"`
	RollingUpdate *appsv1.RollingUpdateDeployment `json:"rollingUpdate,omitempty"`
	// Toleration lists the taints of nodes that the pods tolerate.
	Toleration []corev1.Toleration `json:"toleration,omitempty"`
	// TopologySpreadConstraints say how the pods are spread over nodes and zones.
	TopologySpreadConstraints []corev1.TopologySpreadConstraint `json:"topologySpreadConstraints,omitempty"`
	// ServiceAccountName is the account that the pods run as.
	ServiceAccountName string `json:"serviceAccountName,omitempty"`
}

// NginxService is what can be said of the Service.
type NginxService struct {
	// Type defaults to ClusterIP for an Nginx, and to LoadBalancer for an RpaasInstance.
	Type corev1.ServiceType `json:"type,omitempty"`
	// LoadBalancerIP is the address to ask the load balancer for.
	LoadBalancerIP string `json:"loadBalancerIP,omitempty"`
	// Labels go on the Service.
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations go on the Service.
	Annotations           map[string]string                   `json:"annotations,omitempty"`
	ExternalTrafficPolicy corev1.ServiceExternalTrafficPolicy `json:"externalTrafficPolicy,omitempty"`
	// UsePodSelector defaults to true. With false, the endpoints are somebody else's job.
	UsePodSelector *bool `json:"usePodSelector,omitempty"`
}

// NginxIngress is what can be said of the Ingress.
type NginxIngress struct {
	// Annotations go on the Ingress.
	Annotations map[string]string `json:"annotations,omitempty"`
	// Labels go on the Ingress.
	Labels map[string]string `json:"labels,omitempty"`
	// IngressClassName chooses the controller that serves it.
	IngressClassName *string `json:"ingressClassName,omitempty"`
}

// FilesRef is a ConfigMap of files.
type FilesRef struct {
	// Name is that of the ConfigMap.
	Name string `json:"name"`
	// Files maps its keys to paths. Unset, every key is a file of its own name.
	Files map[string]string `json:"files,omitempty"`
}

// NginxCacheConfig is a volume for the cache.
type NginxCacheConfig struct {
	// InMemory keeps the volume in memory, and not on the node's disk.
	InMemory bool `json:"inMemory,omitempty"`
	// Path is where it is mounted. Empty means that there is none.
	Path string `json:"path"`
	// Size is that of the cache. The volume gets 5% more.
	Size *resource.Quantity `json:"size,omitempty"`
}

// NginxLifecycle holds the hooks of the nginx container.
type NginxLifecycle struct {
	// PostStart runs once nginx -t has passed.
	PostStart *NginxLifecycleHandler `json:"postStart,omitempty"`
	PreStop   *NginxLifecycleHandler `json:"preStop,omitempty"`
}

// NginxLifecycleHandler is a hook.
type NginxLifecycleHandler struct {
	Exec *corev1.ExecAction `json:"exec,omitempty"`
}

// NginxStatus is the status of an Nginx.
type NginxStatus struct {
	status.Standard `json:",inline"`

	// CurrentReplicas is the number of pods that the Deployment has.
	CurrentReplicas int32 `json:"currentReplicas,omitempty"`
	// PodSelector selects them.
	PodSelector string `json:"podSelector,omitempty"`
	// Deployments are those that run the pods.
	Deployments []DeploymentStatus `json:"deployments,omitempty"`
	// Services are those in front of the pods, with their addresses.
	Services []AddressStatus `json:"services,omitempty"`
	// Ingresses are those in front of the Service, with their addresses.
	Ingresses []AddressStatus `json:"ingresses,omitempty"`
}

// DeploymentStatus names a Deployment.
type DeploymentStatus struct {
	// Name is that of the Deployment.
	Name string `json:"name"`
}

// AddressStatus has the load balancer's addresses for a Service or an Ingress.
type AddressStatus struct {
	// Name is that of the Service or the Ingress.
	Name string `json:"name"`
	// IPs are the load balancer's addresses.
	IPs []string `json:"ips,omitempty"`
	// Hostnames are the load balancer's host names.
	Hostnames []string `json:"hostnames,omitempty"`
}

// NginxList is a list of Nginxes.
//
// +kubebuilder:object:root=true
type NginxList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Nginx `json:"items"`
}
