package v1alpha1

import (
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// RpaasPlan is the image, the resources and the settings of nginx for the instances that name it.
//
// +kubebuilder:object:root=true
// +kubebuilder:subresource:status
type RpaasPlan struct {
	metav1.TypeMeta   `json:",inline"`
	metav1.ObjectMeta `json:"metadata,omitempty"`

	Spec RpaasPlanSpec `json:"spec,omitempty"`
}

// RpaasPlanSpec is the spec of a plan, or an instance's part of one.
type RpaasPlanSpec struct {
	// Image is that of the nginx container.
	Image  string      `json:"image,omitempty"`
	Config NginxConfig `json:"config,omitzero"`
	// Template is a Go template that replaces the built-in nginx.conf.
	Template *Value `json:"template,omitempty"`
	// Resources are those of the nginx container.
	Resources corev1.ResourceRequirements `json:"resources,omitzero"`

	// Description is for people.
	Description string `json:"description,omitempty"`
	// Default is for the programs that create instances.
	Default bool `json:"default,omitempty"`
}

// NginxConfig holds the settings of nginx.conf. What is unset is left to nginx.
type NginxConfig struct {
	// User is the account that the worker processes run as.
	User string `json:"user,omitempty"`
	// WorkerProcesses is the number of workers in each pod.
	WorkerProcesses int `json:"workerProcesses,omitempty"`
	// WorkerConnections is the number of connections that a worker may have open.
	WorkerConnections int `json:"workerConnections,omitempty"`
	// UpstreamKeepalive is the number of idle connections that a worker keeps to each backend.
	UpstreamKeepalive int `json:"upstreamKeepalive,omitempty"`

	// HTTPListenOptions are parameters of the default server's listen directive.
	HTTPListenOptions string `json:"httpListenOptions,omitempty"`
	// HTTPSListenOptions are parameters of the first TLS server's.
	HTTPSListenOptions string `json:"httpsListenOptions,omitempty"`

	// ResolverAddresses are the name servers that nginx asks.
	ResolverAddresses []string `json:"resolverAddresses,omitempty"`
	// ResolverTTL is how long their answers are kept, such as 30s.
	ResolverTTL string `json:"resolverTTL,omitempty"`

	// CacheEnabled needs cachePath, and the module cache-purge in the image.
	CacheEnabled *bool `json:"cacheEnabled,omitempty"`
	// CachePath is where the cache's volume is mounted.
	CachePath string `json:"cachePath,omitempty"`
	// CacheSize is the most that the cache may hold.
	CacheSize *resource.Quantity `json:"cacheSize,omitempty"`
	// CacheInactive is how long an entry stays without being asked for, such as 12h.
	CacheInactive string `json:"cacheInactive,omitempty"`
	// CacheLoaderFiles is the number of entries that nginx loads at a time when it starts.
	CacheLoaderFiles int `json:"cacheLoaderFiles,omitempty"`
	// CacheZoneSize defaults to 10Mi.
	CacheZoneSize *resource.Quantity `json:"cacheZoneSize,omitempty"`
	// CacheZonePurgeName is the zone that /purge/ acts on, and defaults to rpaas.
	CacheZonePurgeName string `json:"cacheZonePurgeName,omitempty"`
	// CacheExtraArgs are more parameters of proxy_cache_path.
	CacheExtraArgs string `json:"cacheExtraArgs,omitempty"`

	// LogFormat replaces the JSON access log. It has to bring its own quotes.
	LogFormat string `json:"logFormat,omitempty"`
	// LogFormatEscape is how the variables in logFormat are escaped: default, json or none.
	LogFormatEscape string `json:"logFormatEscape,omitempty"`
	// LogFormatName defaults to rpaasv2.
	LogFormatName string `json:"logFormatName,omitempty"`
	// LogAdditionalHeaders are request headers for the JSON access log.
	LogAdditionalHeaders []string `json:"logAdditionalHeaders,omitempty"`
	// LogAdditionalFields are fields for the JSON access log. Their values may use nginx's variables.
	LogAdditionalFields map[string]string `json:"logAdditionalFields,omitempty"`

	// SyslogEnabled sends the logs to a syslog server, and needs syslogServerAddress.
	SyslogEnabled *bool `json:"syslogEnabled,omitempty"`
	// SyslogServerAddress is the host of that server, with or without a port.
	SyslogServerAddress string `json:"syslogServerAddress,omitempty"`
	// SyslogFacility is the facility of the messages, such as local7.
	SyslogFacility string `json:"syslogFacility,omitempty"`
	// SyslogTag is the tag of the messages.
	SyslogTag string `json:"syslogTag,omitempty"`

	// VTSEnabled serves metrics, and needs the module vhost-traffic-status in the image.
	VTSEnabled *bool `json:"vtsEnabled,omitempty"`
	// VTSStatusHistogramBuckets are the bounds of the histogram of request times, in seconds between spaces.
	VTSStatusHistogramBuckets string `json:"vtsStatusHistogramBuckets,omitempty"`

	// MapHashBucketSize is for templates.
	MapHashBucketSize int `json:"mapHashBucketSize,omitempty"`
	// MapHashMaxSize is for templates.
	MapHashMaxSize int `json:"mapHashMaxSize,omitempty"`
	// TemplateExtraVars are for templates.
	TemplateExtraVars map[string]string `json:"templateExtraVars,omitempty"`
}

// RpaasPlanList is a list of RpaasPlans.
//
// +kubebuilder:object:root=true
type RpaasPlanList struct {
	metav1.TypeMeta `json:",inline"`
	metav1.ListMeta `json:"metadata,omitempty"`

	Items []RpaasPlan `json:"items"`
}
