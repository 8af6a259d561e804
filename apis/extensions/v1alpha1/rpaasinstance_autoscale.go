package v1alpha1

// RpaasInstanceAutoscaleSpec is active if both bounds are above 0 and it has a target or a schedule.
type RpaasInstanceAutoscaleSpec struct {
	// MaxReplicas is the greatest number of pods.
	MaxReplicas int32 `json:"maxReplicas"`
	// MinReplicas is the least number of pods.
	MinReplicas *int32 `json:"minReplicas,omitempty"`

	// TargetCPUUtilizationPercentage is the average use of CPU to aim for, as a share of the request.
	TargetCPUUtilizationPercentage *int32 `json:"targetCPUUtilizationPercentage,omitempty"`
	// TargetMemoryUtilizationPercentage is the average use of memory to aim for, as a share of the request.
	TargetMemoryUtilizationPercentage *int32 `json:"targetMemoryUtilizationPercentage,omitempty"`
	// TargetRequestsPerSecond is for each pod, and needs KEDA.
	TargetRequestsPerSecond *int32 `json:"targetRequestsPerSecond,omitempty"`
	// Schedules need KEDA.
	Schedules []ScheduledWindow `json:"schedules,omitempty"`

	KEDAOptions *AutoscaleKEDAOptions `json:"kedaOptions,omitempty"`
	Behavior    *AutoscaleBehavior    `json:"behavior,omitempty"`
}

// ScheduledWindow raises the least number of pods for a time.
type ScheduledWindow struct {
	// MinReplicas is the least number of pods from start to end.
	MinReplicas int32 `json:"minReplicas"`
	// Start is a cron expression.
	Start string `json:"start"`
	// End is a cron expression.
	End string `json:"end"`
	// Timezone defaults to that of kedaOptions, and then to UTC.
	Timezone string `json:"timezone,omitempty"`
}

// AutoscaleKEDAOptions says how KEDA scales an instance.
type AutoscaleKEDAOptions struct {
	// Enabled lets KEDA scale the instance by requests and schedules.
	Enabled bool `json:"enabled,omitempty"`
	// PrometheusServerAddress is the URL at which KEDA asks for the requests per second.
	PrometheusServerAddress string `json:"prometheusServerAddress,omitempty"`
	// RPSQueryTemplate is a Go template on the merged instance, and gives the query for its requests per second.
	RPSQueryTemplate     string             `json:"rpsQueryTemplate,omitempty"`
	RPSAuthenticationRef *AuthenticationRef `json:"rpsAuthenticationRef,omitempty"`
	// PollingInterval is in seconds.
	PollingInterval *int32 `json:"pollingInterval,omitempty"`
	// Timezone is that of the schedules which name none.
	Timezone string `json:"timezone,omitempty"`
}

// AuthenticationRef names a TriggerAuthentication or a ClusterTriggerAuthentication of KEDA.
type AuthenticationRef struct {
	// Name is that of the object.
	Name string `json:"name"`
	// Kind is TriggerAuthentication, which is KEDA's default, or ClusterTriggerAuthentication.
	Kind string `json:"kind,omitempty"`
}

// AutoscaleBehavior says how fast an instance scales.
type AutoscaleBehavior struct {
	ScaleDown *ScaleDownBehavior `json:"scaleDown,omitempty"`
}

// ScaleDownBehavior says how fast an instance shrinks.
type ScaleDownBehavior struct {
	// StabilizationWindowSeconds is how long the load has to stay low before pods go.
	StabilizationWindowSeconds *int32 `json:"stabilizationWindowSeconds,omitempty"`
	// UnitsPolicyValue is the number of pods that may go in a minute.
	UnitsPolicyValue *int32 `json:"unitsPolicyValue,omitempty"`
	// PercentPolicyValue is the share of pods that may go in a minute.
	PercentPolicyValue *int32 `json:"percentPolicyValue,omitempty"`
}
