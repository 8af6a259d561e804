package scaffold

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/conversion"
	"github.com/phaseline/phaseline/internal/kube/crdschema"
	"github.com/phaseline/phaseline/internal/kube/diagnostic"
)

// comparison is between the API that objects may be stored with, and the one that a run would make.
type comparison struct {
	*run
	w   *workload
	old *installed
	// spec is the schema that the run would make.
	spec props
	// before and after are the fields of the versions that were and will be stored.
	before, after map[string]conversion.Leaf
}

// breaks reports a change that would break stored objects. --force is for a kind that has none.
func (r *run) breaks(at diagnostic.Position, format string, args ...any) {
	if r.Force {
		r.problems.Warnf(at, format, args...)
	} else {
		r.problems.Errorf(at, format+". If no cluster has stored such an object, pass --force to generate or new kind",
			args...)
	}
}

func (r *run) compareVersions(w *workload, old *installed) {
	stored, _ := old.spec(old.Version)
	spec := w.specSchema()
	c := comparison{r, w, old, spec, conversion.Leaves(stored), conversion.Leaves(spec)}
	renames, isServed := w.renamesOf(old.Version)
	if !isServed {
		r.breaks(w.version.at, "%s was version %s, and objects stored as that could no longer be read; add %s",
			w.Kind, old.Version, c.entry(c.guessRenames(nil)))
		return
	}
	c.compareFields(renames)
	for version, had := range conversion.RenamesIn(old.crd) {
		c.compareEarlier(version, had, renames)
	}
}

// renamesOf reports whether the workload has a version.
func (w *workload) renamesOf(version string) (conversion.Renames, bool) {
	if at := slices.IndexFunc(w.earlier, func(e earlierVersion) bool { return e.version.text == version }); at >= 0 {
		return w.earlier[at].renames(), true
	}
	return nil, version == w.Version
}

// entry is what the config needs to go on serving the stored version.
func (c comparison) entry(renames conversion.Renames) string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(renames)) {
		pairs = append(pairs, name+": "+renames[name])
	}
	renamed := ""
	if len(pairs) > 0 {
		renamed = ", renamed: {" + strings.Join(pairs, ", ") + "}"
	}
	return fmt.Sprintf("earlierVersions: [{version: %s%s}]", c.old.Version, renamed)
}

func (c comparison) compareFields(renames conversion.Renames) {
	guessed, isNewVersion := c.guessRenames(renames), c.w.Version != c.old.Version
	inNewVersion := "give spec.api.version a new value, and add " + c.entry(guessed)
	kept := map[string]bool{}
	for _, name := range slices.Sorted(maps.Keys(c.before)) {
		today, isOwn := renames.Forward(name)
		leaf, exists := c.after[today]
		switch _, isWithinAny := conversion.FieldAt(c.spec, today); {
		case exists && isOwn:
			kept[today] = true
			c.compareLeaf(today, c.before[name], leaf)
		case isWithinAny && isOwn:
			c.breaks(c.positionOf(today), "field %s changes its type; give it a new name in a new version", name)
		case c.isCovered(today):
			// A field that now takes anything still holds it.
		case !isNewVersion:
			c.breaks(c.w.kind.at, "field %s of %s is removed, and stored objects would lose it; %s",
				name, c.w.Kind, inNewVersion)
		case guessed[name] != "":
			c.breaks(c.positionOf(guessed[name]),
				"field %s stands where %s stood, whose stored values would be ignored; write %s",
				guessed[name], name, c.entry(guessed))
		default:
			c.warnOfLookalike(name, renames)
		}
		kept[guessed[name]] = true
	}
	for _, name := range slices.Sorted(maps.Keys(c.after)) {
		if !kept[name] && c.after[name].IsRequired {
			c.breaks(c.positionOf(name), "field %s is new and required, and stored objects lack it; "+
				"give its marker a default, or the argument optional", name)
		}
	}
}

func (c comparison) isCovered(name string) bool {
	if c.spec.XPreserveUnknownFields != nil {
		return true
	}
	for other, leaf := range c.after {
		if strings.HasPrefix(name, other+".") && leaf.Schema.XPreserveUnknownFields != nil {
			return true
		}
	}
	return false
}

func (c comparison) compareLeaf(name string, before, after conversion.Leaf) {
	if after.IsRequired && !before.IsRequired && before.Schema.Default == nil {
		c.breaks(c.positionOf(name), "field %s becomes required, and stored objects may lack it; "+
			"give its marker a default, or the argument optional", name)
	}
	c.compareSchemas(name, name, before.Schema, after.Schema)
}

var widerTypes = map[string][]string{"integer": {"number", "int-or-string"}, "string": {"int-or-string"}}

// compareSchemas looks into lists and maps, which a conversion carries over as they are.
func (c comparison) compareSchemas(field, path string, before, after props) {
	breaks := func(change string) {
		c.breaks(c.positionOf(field), "%s, which stored objects may not fit; "+
			"give field %s a new name, in a new version that has %s under earlierVersions", change, field,
			c.old.Version)
	}
	was, is := typeOf(before), typeOf(after)
	isWider := is == "any" || slices.Contains(widerTypes[was], is)
	if was != is && !isWider {
		breaks(fmt.Sprintf("field %s changes its type from %s to %s", path, was, is))
	}
	if was != is {
		return
	}
	for _, name := range slices.Sorted(maps.Keys(before.Properties)) {
		if inner, exists := after.Properties[name]; exists {
			c.compareSchemas(field, path+"."+name, before.Properties[name], inner)
		} else if after.XPreserveUnknownFields == nil {
			breaks(fmt.Sprintf("field %s.%s is removed", path, name))
		}
	}
	for _, name := range after.Required {
		if !slices.Contains(before.Required, name) && after.Properties[name].Default == nil {
			breaks(fmt.Sprintf("field %s.%s becomes required", path, name))
		}
	}
	if before.Items != nil && after.Items != nil {
		c.compareSchemas(field, path+marker.AnyItem, *before.Items.Schema, *after.Items.Schema)
	}
	if was, is := crdschema.ValuesOf(&before), crdschema.ValuesOf(&after); was != nil && is != nil {
		c.compareSchemas(field, path+".*", *was, *is)
	}
}

func typeOf(schema props) string {
	if schema.XIntOrString {
		return "int-or-string"
	}
	return cmp.Or(schema.Type, "any")
}

// compareEarlier sees to it that a version which was earlier already follows the fields that are renamed now.
func (c comparison) compareEarlier(version string, had, next conversion.Renames) {
	renames, isServed := c.w.renamesOf(version)
	if !isServed {
		c.problems.Warnf(c.w.version.at, "version %s is no longer served; "+
			"a cluster takes this CRD once its status.storedVersions lacks that version", version)
		return
	}
	spec, _ := c.old.spec(version)
	for _, name := range slices.Sorted(maps.Keys(conversion.Leaves(spec))) {
		stored, wasOwn := had.Forward(name)
		wanted, _ := next.Forward(stored)
		_, wasShared := c.before[stored]
		_, exists := c.after[wanted]
		if today, _ := renames.Forward(name); wasOwn && wasShared && exists && today != wanted {
			c.breaks(c.positionOf(wanted), "field %s of %s is %s today; write {%[1]s: %[3]s} under renamed of %[2]s",
				name, version, wanted)
		}
	}
}

func (c comparison) positionOf(name string) diagnostic.Position {
	for _, f := range c.w.fields {
		if strings.HasPrefix(name+".", f.Name+".") {
			return f.Position
		}
	}
	return c.w.kind.at
}
