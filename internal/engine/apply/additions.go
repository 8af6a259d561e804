package apply

import (
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/phaseline/phaseline/internal/engine/child"
	"github.com/phaseline/phaseline/internal/engine/ownership"
	"github.com/phaseline/phaseline/internal/kube/object"
)

var (
	podTemplate     = child.Path{"spec", "template", "spec"}
	jobPodTemplate  = child.Path{"spec", "jobTemplate", "spec", "template", "spec"}
	serviceExposure = []child.Path{
		{"spec", "type"}, {"spec", "externalIPs"}, {"spec", "externalName"}, {"spec", "ports"}, {"spec", "selector"},
	}
)

// sensitivePaths returns the subtrees in which an addition changes what runs, or who has access.
func sensitivePaths(want child.Prepared) []child.Path {
	switch kind := want.Ref.GroupKind(); {
	case kind == object.Service:
		return serviceExposure
	case kind.Group == "rbac.authorization.k8s.io":
		return []child.Path{{"rules"}, {"aggregationRule"}, {"subjects"}}
	case kind.Group == "" && slices.Contains([]string{"Pod", "ResourceQuota", "LimitRange"}, kind.Kind),
		kind.Group == "policy", strings.HasSuffix(kind.Kind, "Policy"), strings.HasSuffix(kind.Kind, "PolicyBinding"):
		return []child.Path{{"spec"}}
	}
	return []child.Path{podTemplate, jobPodTemplate}
}

// reportAdditions lists what others have added under sensitivePaths. It is not removed, since another controller may
// have a right to it.
func (s *syncer) reportAdditions() error {
	isOwned := s.Live != nil && s.Owner.Tracks(s.Live) && !s.Owner.PolicyOf(s.Live).IsForeign()
	if !isOwned || s.want.Write == child.CreateOnly {
		return nil
	}
	if !slices.ContainsFunc(object.Managers(s.Live), s.mayHaveAdded) {
		return nil
	}
	entries := slices.DeleteFunc(object.ManagedFields(s.Live), func(entry metav1.ManagedFieldsEntry) bool {
		return !ownership.IsOurs(entry, s.Owner.FieldManager) && !s.mayHaveAdded(entry)
	})
	fields, err := ownership.Among(entries, s.Live, s.Owner.FieldManager)
	if err != nil {
		return err
	}
	for _, path := range fields.Additions(sensitivePaths(s.want), s.ceded) {
		if edit := editOf(path, fields); !slices.Contains(s.Edits, edit) {
			edit.Added = true
			s.Edits = append(slices.Clip(s.Edits), edit)
		}
	}
	return nil
}

// mayHaveAdded leaves out the operator's own controllers, such as a Template that patches the child.
func (s *syncer) mayHaveAdded(entry metav1.ManagedFieldsEntry) bool {
	return entry.Subresource != "status" && entry.Manager != beforeFirstApply &&
		!child.IsSameOperator(entry.Manager, s.Owner.FieldManager)
}
