package v1alpha1

import corev1 "k8s.io/api/core/v1"

// Bind is a backend of an instance.
type Bind struct {
	// Name is that of the app behind the host.
	Name string `json:"name"`
	// Host is a host name or an address, with or without a port.
	Host string `json:"host"`
}

// The places of snippets in nginx.conf.
const (
	BlockTypeRoot      = "root"
	BlockTypeHTTP      = "http"
	BlockTypeServer    = "server"
	BlockTypeLuaServer = "lua-server"
	BlockTypeLuaWorker = "lua-worker"
)

// ServerBlock is a snippet for the server of one host name.
type ServerBlock struct {
	// ServerName is the host name.
	ServerName string `json:"serverName"`
	// Type is server, unless the plan's template knows others.
	Type string `json:"type"`
	// Content is literal text.
	Content *Value `json:"content"`
	// Extend puts the snippet after the block server, which it otherwise replaces.
	Extend bool `json:"extend,omitempty"`
}

// Location is a route.
type Location struct {
	// Path is what follows the word location in nginx.conf, with its modifier if it has one.
	Path string `json:"path"`
	// ServerName limits the route to one host name.
	ServerName string `json:"serverName,omitempty"`
	// Destination is the host, with or without a port, that gets the requests, without the path's prefix.
	Destination string `json:"destination,omitempty"`
	// Content is the literal body of the location. Beside a destination, it follows the directives that proxy.
	Content *Value `json:"content,omitempty"`
	// ForceHTTPS redirects plain HTTP.
	ForceHTTPS bool `json:"forceHTTPS,omitempty"`
}

// Value is text, in place or in a ConfigMap.
type Value struct {
	// Value is the text itself.
	Value string `json:"value,omitempty"`
	// ValueFrom counts if value is empty.
	ValueFrom *ValueSource `json:"valueFrom,omitempty"`
}

// ValueSource is a key of a ConfigMap.
type ValueSource struct {
	// ConfigMapKeyRef has to exist, unless it says that it is optional: then what is missing is empty text.
	ConfigMapKeyRef *corev1.ConfigMapKeySelector `json:"configMapKeyRef,omitempty"`
	// Namespace defaults to that of the instance, or for a plan's template to that of the plan.
	// Another has to name the instance's in its annotation phaseline.io/readable-from.
	Namespace string `json:"namespace,omitempty"`
}

// AllowedUpstream is an address that an instance may connect to.
type AllowedUpstream struct {
	// Host is a host name, an address or a CIDR.
	Host string `json:"host,omitempty"`
	// Port is the port to connect to. Without it, all are allowed.
	Port int `json:"port,omitempty"`
}

// UpstreamOptions tells templates how to balance the traffic of one bind.
type UpstreamOptions struct {
	// PrimaryBind is the name of the bind that the options are for.
	PrimaryBind string `json:"app"`
	// CanaryBinds are the names of the binds that get a part of its traffic.
	CanaryBinds          []string             `json:"canary,omitempty"`
	TrafficShapingPolicy TrafficShapingPolicy `json:"trafficShapingPolicy,omitzero"`
	// LoadBalance names the way to choose a backend, for templates.
	LoadBalance string `json:"loadBalance,omitempty"`
	// LoadBalanceHashKey is what a consistent hash is taken of, for templates.
	LoadBalanceHashKey string `json:"loadBalanceHashKey,omitempty"`
}

// TrafficShapingPolicy tells templates which requests go to a canary.
type TrafficShapingPolicy struct {
	// Weight is the canary's share of the requests, out of weightTotal.
	Weight int `json:"weight,omitempty"`
	// WeightTotal is the whole that weight is a share of.
	WeightTotal int `json:"weightTotal,omitempty"`
	// Header names the request header that chooses the canary.
	Header string `json:"header,omitempty"`
	// HeaderValue is the value that the header has to have.
	HeaderValue string `json:"headerValue,omitempty"`
	// HeaderPattern is a regular expression that the header has to match.
	HeaderPattern string `json:"headerPattern,omitempty"`
	// Cookie names the cookie that chooses the canary.
	Cookie string `json:"cookie,omitempty"`
}
