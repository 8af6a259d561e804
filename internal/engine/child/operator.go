package child

import (
	"cmp"
	"fmt"
	"strings"

	"k8s.io/apimachinery/pkg/util/validation"
)

// Operator is the name of a program that is built on the engine. It is part of all that the program stores, so that
// several can share a cluster. The zero value is Phaseline.
type Operator string

// Phaseline is the operator of this repository. Its marks carry no name, as in format version 1.
const Phaseline Operator = "phaseline"

// maxOperatorLength leaves room for what is added to the name in labels, namespaces and Services.
const maxOperatorLength = 40

// Check returns what is wrong with the name.
func (o Operator) Check() error {
	if len(o) > maxOperatorLength || len(validation.IsDNS1035Label(string(o))) > 0 {
		return fmt.Errorf("%q cannot name an operator: use at most %d lower-case letters, digits and hyphens, "+
			"with a letter first and no hyphen last", string(o), maxOperatorLength)
	}
	return nil
}

func (o Operator) String() string { return string(cmp.Or(o, Phaseline)) }

// IsPhaseline reports whether this is the operator of this repository.
func (o Operator) IsPhaseline() bool { return o.String() == string(Phaseline) }

// Namespace is where the operator is installed unless its owner says otherwise.
func (o Operator) Namespace() string { return o.String() + "-system" }

// Key returns the operator's own form of the key of a label, an annotation or a finalizer.
func (o Operator) Key(key string) string {
	if o.IsPhaseline() {
		return key
	}
	return key + "-" + string(o)
}

// ChildLabel is on all of the operator's children. It selects the objects that its cache holds in full.
func (o Operator) ChildLabel() string { return o.Key(Label) }

// FieldManager returns the name that one of the operator's controllers writes under.
func (o Operator) FieldManager(controller string) string { return o.String() + "/" + controller }

// creatorSuffix ends the field manager of a POST. Under the controller's own, the rendered fields would share an entry
// with all that it patches in later, such as the marks of other owners.
const creatorSuffix = "/create"

// CreatorFor returns the name under which the controller with that field manager creates children.
func CreatorFor(manager string) string { return manager + creatorSuffix }

// IsCreatorFor reports whether creator is CreatorFor that manager.
func IsCreatorFor(creator, manager string) bool {
	rest, hasPrefix := strings.CutPrefix(creator, manager)
	return hasPrefix && rest == creatorSuffix
}

// qualifier goes before what would otherwise be the same for two operators.
func (o Operator) qualifier() string {
	if o.IsPhaseline() {
		return ""
	}
	return string(o) + qualifierEnd
}

const qualifierEnd = ": "

// IsSameOperator reports whether a field manager is a controller of the operator that ours belongs to.
func IsSameOperator(manager, ours string) bool {
	operator, _, _ := strings.Cut(ours, "/")
	return strings.HasPrefix(manager, operator+"/")
}
