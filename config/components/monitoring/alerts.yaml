apiVersion: monitoring.coreos.com/v1
kind: PrometheusRule
metadata:
  name: phaseline
  namespace: phaseline-system
  labels:
    app.kubernetes.io/name: phaseline
spec:
  groups:
    - name: phaseline
      rules:
        - alert: PhaselineDown
          # A job without pods has no series, so it is known only from the day before.
          expr: >-
            max by (job) (max_over_time(up{job=~"phaseline-.*"}[1d])) unless max by (job) (up{job=~"phaseline-.*"}) == 1
            or absent(up{job=~"phaseline-.*"})
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No pod of {{ or $labels.job "phaseline" }} answers.
            description: Nothing is created or repaired. Look at the pods in phaseline-system.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinedown
        - alert: PhaselineNoLeader
          expr: max by (name) (leader_election_master_status{job=~"phaseline-.*"}) == 0
          for: 5m
          labels: {severity: critical}
          annotations:
            summary: No pod holds the lease {{ $labels.name }}.
            description: Its module creates and repairs nothing. The pods' logs say why they cannot get it.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinenoleader
        - alert: PhaselineModuleHeldBack
          expr: max by (module) (phaseline_module_held_back{job=~"phaseline-.*"}) == 1
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: The module {{ $labels.module }} is held back.
            description: The operator that it replaces holds its lease. The pods' logs name the holder.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinemoduleheldback
        - alert: PhaselinePhaseFailing
          # A failed pass is repeated at least every five minutes.
          expr: sum by (controller, phase) (increase(phaseline_phase_outcomes_total{job=~"phaseline-.*",outcome="failed"}[10m])) > 0
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: The phase {{ $labels.phase }} of {{ $labels.controller }} keeps failing.
            description: phaseline status names the workload and the cause.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinephasefailing
        - alert: PhaselineWorkloadNotReady
          # A pause, a suspension and a validation's verdict are what somebody has asked for.
          expr: >-
            max by (controller, kind, workload) (phaseline_workload_not_ready_seconds{job=~"phaseline-.*",
              state!~"paused|deleting", reason!="RpaasInstanceSuspended", kind!="RpaasValidation"}) > 600
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.kind }} {{ $labels.workload }} has not been ready for {{ $value | humanizeDuration }}."
            description: phaseline status --not-ready gives the cause, and counts the workloads that share it.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselineworkloadnotready
        - alert: PhaselineWorkloadStalled
          expr: >-
            max by (controller, kind, workload, reason) (phaseline_workload_not_ready_seconds{job=~"phaseline-.*",
              state="stalled", kind!="RpaasValidation"})
          labels: {severity: info}
          annotations:
            summary: "{{ $labels.kind }} {{ $labels.workload }} has stalled: {{ $labels.reason }}."
            description: It waits for somebody to correct an input. phaseline status says which.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselineworkloadstalled
        - alert: PhaselineDeletionStuck
          expr: >-
            max by (controller, kind, workload) (phaseline_workload_not_ready_seconds{job=~"phaseline-.*",
              state="deleting"}) > 900
          labels: {severity: warning}
          annotations:
            summary: The deletion of {{ $labels.kind }} {{ $labels.workload }} has taken {{ $value | humanizeDuration }}.
            description: Its condition Ready names the objects and finalizers that it waits for.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinedeletionstuck
        - alert: PhaselineRolloutHalted
          expr: max by (controller, input, workload) (phaseline_rollout_halted{job=~"phaseline-.*"}) == 1
          for: 1m
          labels: {severity: warning}
          annotations:
            summary: The rollout of {{ $labels.input }} has halted at {{ $labels.workload }}.
            description: The others keep what they have. phaseline rollout status gives the failure; revert or fix the change.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinerollouthalted
        - alert: PhaselineWatchFailing
          # Between two failures, a watch may be in order for a moment.
          expr: max by (job, kind) (avg_over_time(phaseline_watch_failing{job=~"phaseline-.*"}[5m])) > 0.5
          for: 5m
          labels: {severity: warning}
          annotations:
            summary: "{{ $labels.job }} cannot watch {{ $labels.kind }}."
            description: Whatever reads or makes that kind stands still. The pods log the error as Cannot watch.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinewatchfailing
        - alert: PhaselineQueueBacklog
          expr: sum by (controller) (workqueue_depth{job=~"phaseline-.*"}) > 100
          for: 15m
          labels: {severity: warning}
          annotations:
            summary: Over 100 workloads of {{ $labels.controller }} wait for a worker.
            description: Raise --workers, or shard the module.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinequeuebacklog
        - alert: PhaselineDrift
          expr: sum by (controller, workload, manager) (phaseline_drifted_fields{job=~"phaseline-.*"}) > 0
          for: 1h
          labels: {severity: info}
          annotations:
            summary: "{{ $labels.manager }} has edited children of {{ $labels.controller }} {{ $labels.workload }}."
            description: The workload asks for edits to be reported and left alone. Its conditions name the fields.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinedrift
        - alert: PhaselineRolloutsWaiting
          expr: sum by (controller) (phaseline_system_rollouts_waiting{job=~"phaseline-.*"}) > 0
          for: 6h
          labels: {severity: warning}
          annotations:
            summary: Rollouts of {{ $labels.controller }} have been waiting for six hours.
            description: phaseline rollout status says whether they are paused, halted or only slow.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinerolloutswaiting
        - alert: PhaselineReservationsWaiting
          expr: max by (pool) (namespace_pool_waiting_reservations{job=~"phaseline-.*"}) > 0
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: Reservations wait for the pool {{ $labels.pool }}.
            description: It is at its sizeLimit, or its namespaces do not turn ready. Its status says which.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselinereservationswaiting
        - alert: PhaselineACLsNotReady
          expr: max(phaseline_acls_not_ready{job=~"phaseline-.*"}) > 0
          for: 30m
          labels: {severity: warning}
          annotations:
            summary: "{{ $value }} ACLs are not ready."
            description: Their pods may not reach a destination. phaseline status acl says which.
            runbook_url: https://github.com/phaseline/phaseline/blob/main/docs/run/alerts.md#phaselineaclsnotready
