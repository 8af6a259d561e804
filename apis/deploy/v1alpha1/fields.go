package v1alpha1

// The namespaces that an empty or absent field stands for.
const (
	DefaultOperatorsNamespace    = "tbd-operators-system"
	DefaultCertificatesNamespace = "tbd-certificates-system"
	DefaultIdentityNamespace     = "tbd-identity-system"
)

// NamespaceName is a DNS label, or empty for the field's default.
// +kubebuilder:validation:MaxLength=63
// +kubebuilder:validation:Pattern=`^([a-z0-9]([-a-z0-9]*[a-z0-9])?)?$`
type NamespaceName string

// Registry is a registry host with an optional port and path, such as mirror.example.com:5000/platform.
// +kubebuilder:validation:MaxLength=255
// +kubebuilder:validation:Pattern=`^([a-zA-Z0-9]([-a-zA-Z0-9.]*[a-zA-Z0-9])?(:[0-9]+)?(/[a-z0-9]([-a-z0-9._]*[a-z0-9])?)*/?)?$`
type Registry string

// Size says how many replicas and resources a capability's components get. Empty means small.
// +kubebuilder:validation:Enum=small;medium;large;""
type Size string

// The sizes.
const (
	SizeSmall  Size = "small"
	SizeMedium Size = "medium"
	SizeLarge  Size = "large"
)

// CloudType names a cloud provider. Empty means aws.
// +kubebuilder:validation:Enum=aws;""
type CloudType string

// CloudAWS is the only provider.
const CloudAWS CloudType = "aws"
