// Package rollout lets a change that many workloads share reach them in stages, and halts it when one of them fails.
package rollout
