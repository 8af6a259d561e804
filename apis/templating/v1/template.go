package v1

import (
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/phaseline/phaseline/apis/status"
)

const (
	// OwnerAnnotation names the source, as namespace/name, on a child that cannot have an owner reference to it.
	OwnerAnnotation = "template-operator-owner-ref"
	// PatchedAnnotationPrefix and a Template's name mark the objects that the Template has patched.
	PatchedAnnotationPrefix = "platform.flanksource.com/template-operator__"
	// ConditionPrefix and a Template's name are the type of the Template's condition on its sources.
	ConditionPrefix = "template-"
)

// Template selects objects of any kind, its sources. For each it renders children, patches it, or copies it.
//
// +kubebuilder:object:root=true
// +kubebuilder:resource:scope=Cluster
// +kubebuilder:subresource:status
// +kubebuilder:printcolumn:name="Ready",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].status`
// +kubebuilder:printcolumn:name="Sources",type=integer,JSONPath=`.status.sources`
// +kubebuilder:printcolumn:name="Ready-Sources",type=integer,JSONPath=`.status.readySources`
// +kubebuilder:printcolumn:name="Reason",type=string,JSONPath=`.status.conditions[?(@.type=="Ready")].reason`
// +kubebuilder:printcolumn:name="Age",type=date,JSONPath=`.metadata.creationTimestamp`
type Template struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	// +optional
	Spec TemplateSpec `json:"spec,omitzero"`
	// +optional
	Status TemplateStatus `json:"status,omitzero"`
}

// StandardStatus returns what the engine writes.
func (t *Template) StandardStatus() *status.Standard { return &t.Status.Standard }

// TemplateSpec is the spec of a Template.
type TemplateSpec struct {
	// Source selects the sources.
	// +optional
	Source ResourceSelector `json:"source,omitzero"`

	// Resources are the children. Each string in them is a template. They may have the keys when, forEach, id and
	// depends.
	// +optional
	Resources []runtime.RawExtension `json:"resources,omitempty"`

	// ResourcesTemplate is one template that gives further children as YAML documents.
	// +optional
	ResourcesTemplate string `json:"resourcesTemplate,omitempty"`

	// Patches are templates that each give a strategic merge patch.
	// +optional
	Patches []string `json:"patches,omitempty"`

	// JSONPatches follow Patches.
	// +optional
	JSONPatches []JSONPatch `json:"jsonPatches,omitempty"`

	// PatchTarget, if it has a kind, selects what is patched in place of the source. Without a namespaceSelector it
	// looks in the source's namespace.
	// +optional
	PatchTarget ResourceSelector `json:"patchTarget,omitzero"`

	// Onceoff has each target patched only once.
	// +optional
	Onceoff bool `json:"onceoff,omitempty"`

	// CopyToNamespaces says where each source is copied to.
	// +optional
	CopyToNamespaces *CopyToNamespaces `json:"copyToNamespaces,omitempty"`

	// ServiceAccount is impersonated for reading sources and for every change.
	// +optional
	ServiceAccount *ServiceAccount `json:"serviceAccount,omitempty"`

	// Prune says whether children that are no longer rendered are deleted. Unset, those that this operator created are.
	// +optional
	Prune *bool `json:"prune,omitempty"`

	// AdoptExisting allows updating an object that has a child's name but no mark of its source.
	// Unset, such an object is a conflict, unless the Template is updating it already.
	// +optional
	AdoptExisting *bool `json:"adoptExisting,omitempty"`

	// AllowSourcePause lets the annotation phaseline.io/paused on a source pause that source. Whoever can write a
	// source can then keep its children from being repaired or pruned.
	// +optional
	AllowSourcePause bool `json:"allowSourcePause,omitempty"`

	// DeletionPolicy says what deleting the Template does to the children. The default is Orphan.
	// +optional
	DeletionPolicy DeletionPolicy `json:"deletionPolicy,omitempty"`
}

// DeletionPolicy says what deleting a Template does to its children.
// +kubebuilder:validation:Enum=Orphan;Delete
type DeletionPolicy string

// The deletion policies.
const (
	DeletionOrphan DeletionPolicy = "Orphan"
	DeletionDelete DeletionPolicy = "Delete"
)

// ResourceSelector selects the objects of a kind that match all of its selectors.
type ResourceSelector struct {
	// APIVersion is the group and version of the objects, such as apps/v1.
	// +optional
	APIVersion string `json:"apiVersion,omitempty"`
	// Kind is that of the objects, such as Deployment.
	// +optional
	Kind string `json:"kind,omitempty"`

	// LabelSelector selects by the object's labels.
	// +optional
	LabelSelector *metav1.LabelSelector `json:"labelSelector,omitempty"`

	// NamespaceSelector selects by the labels of the object's namespace. It is ignored for cluster-scoped kinds.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`

	// AnnotationSelector lists annotations that the object has to have.
	// +optional
	AnnotationSelector map[string]string `json:"annotationSelector,omitempty"`

	// FieldSelector is a selector such as type=Opaque,metadata.name!=default.
	// +optional
	FieldSelector string `json:"fieldSelector,omitempty"`

	// GitRepository makes files the sources, in place of all the above.
	// +optional
	GitRepository *GitRepository `json:"gitRepository,omitempty"`
}

// GitRepository selects files from the artifact of a Flux GitRepository.
type GitRepository struct {
	// Name is that of Flux's GitRepository.
	// +optional
	Name string `json:"name,omitempty"`
	// Namespace is that of Flux's GitRepository.
	// +optional
	Namespace string `json:"namespace,omitempty"`

	// Glob is matched against "/" and the file's path. Empty matches all.
	// +optional
	Glob string `json:"glob,omitempty"`
}

// JSONPatch is a template that gives an RFC 6902 patch, as JSON or YAML.
type JSONPatch struct {
	// Object, if it has a kind, limits the patch to targets of that kind.
	// +optional
	Object metav1.TypeMeta `json:"object,omitzero"`
	// Patch is the template.
	// +optional
	Patch string `json:"patch,omitempty"`
}

// CopyToNamespaces names namespaces both by a list and by a selector.
type CopyToNamespaces struct {
	// Namespaces are the names of those that get a copy.
	// +optional
	Namespaces []string `json:"namespaces,omitempty"`

	// NamespaceSelector selects none if it is absent, and all if it is empty.
	// +optional
	NamespaceSelector *metav1.LabelSelector `json:"namespaceSelector,omitempty"`
}

// TemplateStatus is the status of a Template.
type TemplateStatus struct {
	status.Standard `json:",inline"`

	// Sources counts the sources.
	// +optional
	Sources int32 `json:"sources"`

	// ReadySources counts the sources whose children and copies are all applied and ready.
	// +optional
	ReadySources int32 `json:"readySources"`

	// Failures has the first 20 sources that have failed, or that wait for something other than their children.
	// +optional
	Failures []Failure `json:"failures,omitempty"`
}

// Failure says why one source is not ready.
type Failure struct {
	// Source is the source's kind, then its namespace/name.
	Source string `json:"source"`
	// Reason is the cause, in one CamelCase word.
	Reason string `json:"reason"`
	// Message says what has gone wrong.
	Message string `json:"message"`
}

// TemplateList is a list of Templates.
//
// +kubebuilder:object:root=true
type TemplateList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []Template `json:"items"`
}
