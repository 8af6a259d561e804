package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/phaseline/phaseline/apis/status"
)

// NamespacePool keeps furnished namespaces idle, for reservations to take.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster,shortName=nspool
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Pool Size",type=string,JSONPath=`.spec.size`
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.ready`
// +kubebuilder:printcolumn:name="Creating",type=string,JSONPath=`.status.creating`
// +kubebuilder:printcolumn:name="Reserved",type=string,JSONPath=`.status.reserved`
// +kubebuilder:printcolumn:name="Pool Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
type NamespacePool struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec NamespacePoolSpec `json:"spec,omitzero"`
	// +optional
	Status NamespacePoolStatus `json:"status,omitzero"`
}

// StandardStatus returns what the engine writes.
func (p *NamespacePool) StandardStatus() *status.Standard { return &p.Status.Standard }

// NamespacePoolSpec is the spec of a NamespacePool.
type NamespacePoolSpec struct {
	// Size is the number of idle namespaces to keep.
	Size int `json:"size"`

	// SizeLimit caps all namespaces of the pool, the reserved ones too.
	// +optional
	SizeLimit *int `json:"sizeLimit,omitempty"`

	// Local makes plain Namespaces also where OpenShift Projects could be requested.
	// +optional
	Local bool `json:"local,omitempty"`

	// Description is shown by clients.
	// +optional
	Description string `json:"description,omitempty"`

	// NamePrefix starts each namespace's name. It is a DNS label of at most 40 characters; the default is ephemeral.
	// +optional
	NamePrefix string `json:"namePrefix,omitempty"`

	// NamespaceMetadata goes on each Namespace.
	// +optional
	NamespaceMetadata Metadata `json:"namespaceMetadata,omitzero"`

	// LimitRange is made in each namespace, if it has limits.
	// +optional
	LimitRange LimitRange `json:"limitrange,omitzero"`

	// ResourceQuotas are made in each namespace.
	// +optional
	ResourceQuotas ResourceQuotas `json:"resourcequotas,omitzero"`

	// ClowdEnvironment is the spec of each namespace's ClowdEnvironment.
	// +kubebuilder:pruning:PreserveUnknownFields
	// +optional
	ClowdEnvironment *runtime.RawExtension `json:"clowdenvironment,omitempty"`

	// Resources are manifests, applied in order to each namespace. ${NAMESPACE} and ${POOL} are replaced in their
	// values.
	// +optional
	Resources []runtime.RawExtension `json:"resources,omitempty"`

	// DefaultSecretSourceNamespace holds the Secrets that each namespace gets. The default is ephemeral-base.
	// +optional
	DefaultSecretSourceNamespace string `json:"defaultSecretSourceNamespace,omitempty"`

	// SecretSelector picks more of the Secrets there.
	// +optional
	SecretSelector *metav1.LabelSelector `json:"secretSelector,omitempty"`

	// AllowedSecretSourceNamespaces are the further sources that a reservation may name. "*" allows any.
	// +optional
	AllowedSecretSourceNamespaces []string `json:"allowedSecretSourceNamespaces,omitzero"`

	// Teams have Secrets for the reservations that name them.
	// +optional
	Teams []Team `json:"teams,omitempty"`

	// TeamSecretSourceNamespace holds the Secrets of this pool's teams. The default is ephemeral-hcm-ai.
	// +optional
	TeamSecretSourceNamespace string `json:"teamSecretSourceNamespace,omitempty"`

	// Access says who may do what in a reserved namespace.
	// +optional
	Access Access `json:"access,omitzero"`

	// MaxDuration caps the duration of reservations, such as 72h.
	// +optional
	MaxDuration string `json:"maxDuration,omitempty"`

	// CreationTimeout is how long a namespace may take to turn ready before it is replaced. The default is 30m; 0s is
	// for ever.
	// +optional
	CreationTimeout string `json:"creationTimeout,omitempty"`
}

// Metadata is labels and annotations.
type Metadata struct {
	// Labels are added to the object's labels.
	// +optional
	Labels map[string]string `json:"labels,omitempty"`
	// Annotations are added to the object's annotations.
	// +optional
	Annotations map[string]string `json:"annotations,omitempty"`
}

// TemplateMetadata is the metadata of an object that each namespace gets.
type TemplateMetadata struct {
	Metadata `json:",inline"`

	// Name is that of the object in each namespace.
	// +optional
	Name string `json:"name,omitempty"`
	// Namespace is ignored.
	// +optional
	Namespace string `json:"namespace,omitempty"`
	// Finalizers are ignored.
	// +optional
	Finalizers []string `json:"finalizers,omitempty"`
}

// LimitRange has the shape of Kubernetes' own. Its name defaults to resource-limits.
type LimitRange struct {
	metav1.TypeMeta `json:",inline"`

	// +optional
	Metadata TemplateMetadata `json:"metadata,omitzero"`
	// +optional
	Spec LimitRangeSpec `json:"spec,omitzero"`
}

// LimitRangeSpec is the spec of a LimitRange.
type LimitRangeSpec struct {
	// Limits are the bounds and defaults for each type of object.
	// +optional
	Limits []corev1.LimitRangeItem `json:"limits,omitzero"`
}

// ResourceQuotas has the shape of a list of Kubernetes' own.
type ResourceQuotas struct {
	metav1.TypeMeta `json:",inline"`

	// Metadata is ignored.
	// +optional
	Metadata ListMetadata `json:"metadata,omitzero"`
	// Items are the quotas.
	// +optional
	Items []ResourceQuota `json:"items,omitzero"`
}

// ListMetadata is what a list that was pasted from kubectl brings along.
type ListMetadata metav1.ListMeta

// ResourceQuota has the shape of Kubernetes' own. It needs a name.
type ResourceQuota struct {
	metav1.TypeMeta `json:",inline"`

	// +optional
	Metadata TemplateMetadata `json:"metadata,omitzero"`
	// +optional
	Spec corev1.ResourceQuotaSpec `json:"spec,omitzero"`
	// Status is ignored.
	// +optional
	Status corev1.ResourceQuotaStatus `json:"status,omitzero"`
}

// Team is a named set of Secrets.
type Team struct {
	// Name is what a reservation calls the team.
	Name string `json:"name"`
	// Secrets are copied into the namespace of such a reservation.
	Secrets []TeamSecret `json:"secrets"`
}

// TeamSecret is a Secret of a team.
type TeamSecret struct {
	// Name is that of the Secret in the teams' source namespace.
	Name string `json:"name"`

	// DestName is the name of the copy. The default is Name.
	// +optional
	DestName string `json:"destName,omitempty"`
}

// Access is the RoleBinding of a reserved namespace.
type Access struct {
	// ClusterRole is what is granted. The default is admin, or edit in a pool named minimal-secure.
	// +optional
	ClusterRole string `json:"clusterRole,omitempty"`

	// Subjects, if present, replace the group ephemeral-users and the account ephemeral-base/ephemeral-bot.
	// +optional
	Subjects []rbacv1.Subject `json:"subjects,omitzero"`

	// BindRequester adds the reservation's requester and creator, unless it is false.
	// +optional
	BindRequester *bool `json:"bindRequester,omitempty"`
}

// NamespacePoolStatus is the status of a NamespacePool.
type NamespacePoolStatus struct {
	status.Standard `json:",inline"`
	PoolCounts      `json:",inline"`

	// PendingProjects names the OpenShift Projects that the pool has asked for and not taken in yet.
	// +optional
	PendingProjects []string `json:"pendingProjects,omitempty"`
}

// PoolCounts says how many namespaces and reservations a pool has.
type PoolCounts struct {
	// Ready counts the idle namespaces that can be reserved.
	// +optional
	Ready int `json:"ready"`
	// Creating counts the idle namespaces that cannot be yet.
	// +optional
	Creating int `json:"creating"`
	// Reserved counts the namespaces that were lent, until they are gone.
	// +optional
	Reserved int `json:"reserved"`
	// Waiting counts the reservations in the queue.
	// +optional
	Waiting int `json:"waiting"`
}

// NamespacePoolList is a list of NamespacePools.
//
// +kubebuilder:object:root=true
type NamespacePoolList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []NamespacePool `json:"items"`
}
