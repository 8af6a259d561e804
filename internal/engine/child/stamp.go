package child

import (
	"slices"
	"strings"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"

	"github.com/phaseline/phaseline/internal/kube/object"
)

// StampLabel has hashes between dots: of the child's kind, its Writer's UID, and its source's UID.
//
// A restore from a backup removes a child's owner references and maybe its managedFields, which leaves only marks
// that copies have too. The stamp tells them apart: a copy of another kind, such as Endpoints, has the wrong kind in
// it, and one that was saved and created again has the UID that the workload still has.
const StampLabel = "phaseline.io/stamp"

// stampOf leaves out an empty UID, as of a missing source.
func stampOf(kind schema.GroupKind, uids ...types.UID) string {
	hashes := []string{shortHash(kind.String())}
	for _, uid := range uids {
		if uid != "" {
			hashes = append(hashes, shortHash(string(uid)))
		}
	}
	return strings.Join(hashes, ".")
}

// stamp does nothing for a workload that comes from a file, and so has no UID.
func (o Owner) stamp(obj *unstructured.Unstructured) {
	if o.parentUID != "" || o.UID != "" {
		addLabels(obj, labels.Set{StampLabel: stampOf(obj.GroupVersionKind().GroupKind(), o.parentUID, o.UID)})
	}
}

// IsStampedForAnother reports whether obj was made as a child, by a workload with other UIDs than these.
func IsStampedForAnother(obj metav1.Object, kind schema.GroupKind, uids ...types.UID) bool {
	stamp := object.Labels.Get(obj, StampLabel)
	return strings.HasPrefix(stamp, stampOf(kind)) && !strings.HasPrefix(stamp, stampOf(kind, uids...)) && !IsCopy(obj)
}

// IsRestored reports whether obj is a child that has come back from a backup, and has not been written since.
func (o Owner) IsRestored(obj *unstructured.Unstructured) bool {
	return o.HasEarlierStamp(obj) && !o.WroteSinceCreation(obj)
}

// HasEarlierStamp reports whether obj was a child of an earlier workload of the same name.
func (o Owner) HasEarlierStamp(obj *unstructured.Unstructured) bool {
	return o.Tracks(obj) && IsStampedForAnother(obj, obj.GroupVersionKind().GroupKind(), o.parentUID, o.UID)
}

// MayPrecedeSource reports whether obj looks restored although its source is missing: a restore brings most children
// back first. Restoring one namespace leaves the parent, and so the stamp, unchanged.
func (o Owner) MayPrecedeSource(obj *unstructured.Unstructured) bool {
	return o.GroupKind() != object.File && (o.IsRestored(obj) || o.lacksReference(obj) && !o.WroteSinceCreation(obj))
}

// WroteSinceCreation is false where the managedFields of the workload's controller are missing, or are older than the
// object: Velero puts them back as they were.
func (o Owner) WroteSinceCreation(obj metav1.Object) bool {
	// The server notes the manager of a new object a moment before its creation time, and both in whole seconds.
	earliest := obj.GetCreationTimestamp().Add(-time.Second)
	return slices.ContainsFunc(object.Managers(obj), func(entry metav1.ManagedFieldsEntry) bool {
		return o.manages(entry) && (entry.Time == nil || !entry.Time.Time.Before(earliest))
	})
}

// CanReclaim reports whether obj is a restored child that has lost its owner reference.
func (o Owner) CanReclaim(obj *unstructured.Unstructured) bool {
	return o.lacksReference(obj) && o.IsRestored(obj) && o.OtherController(obj) == nil
}

// Reclaim gives that back.
func (o Owner) Reclaim(obj *unstructured.Unstructured) {
	object.AddReference(obj, o.reference())
	// The stamp of a shared child is its writer's, who would take a new one for drift.
	if o.HasSigned(obj) || !o.HasOtherOwners(obj) {
		o.stamp(obj)
	}
}
