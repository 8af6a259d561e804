// Package rollout lets a change that many workloads share reach them in stages, and halts it when one of them fails.
//
// Each workload's History works out why its render has changed. If that is an input or the program, the workload asks
// the Coordinator for its turn. The invariants:
//
//   - The Coordinator makes no request. It knows only what passes tell it, and requeues those who have to act.
//   - Nobody gets a turn until every workload that the change may concern has been heard.
//   - A turn is written with the change itself, in the Mark of the child. A restart finds it there.
//   - A pass costs the Coordinator the same whatever the fleet. It goes over a fleet only in timed reviews, which grow
//     rarer as that grows.
package rollout
