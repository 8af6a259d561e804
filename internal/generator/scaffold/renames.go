package scaffold

import (
	"fmt"
	"io/fs"
	"maps"
	"os"
	"slices"
	"strings"

	"github.com/phaseline/phaseline/internal/generator/embedded"
	"github.com/phaseline/phaseline/internal/generator/marker"
	"github.com/phaseline/phaseline/internal/kube/conversion"
)

// guessRenames adds to the known ones each field that has gone from a place in the manifests where a new one stands.
func (c comparison) guessRenames(known conversion.Renames) conversion.Renames {
	renames := conversion.Renames{}
	maps.Copy(renames, known)
	role := marker.Role(c.w.role.text)
	dir, _ := fs.Sub(os.DirFS(c.Root), c.old.Dir())    // The path is valid.
	documents, _ := embedded.ParseManifests(dir, role) // Without them, nothing is guessed.
	today := fieldsByPlace(c.w.documents())
	for place, name := range fieldsByPlace(documents) {
		successor := today[place]
		name, successor = leafOf(c.before, name), leafOf(c.after, successor)
		_, stays := conversion.FieldAt(c.spec, name)
		_, isOld := c.before[successor]
		isTaken := slices.Contains(slices.Collect(maps.Values(known)), successor)
		isAlike := typeOf(c.before[name].Schema) == typeOf(c.after[successor].Schema)
		if !stays && name != "" && successor != "" && isAlike && !isOld && !isTaken && renames[name] == "" {
			renames[name] = successor
		}
	}
	return renames
}

// leafOf returns the field that a path leads to or into, or "".
func leafOf(leaves map[string]conversion.Leaf, path string) string {
	for name := range leaves {
		if strings.HasPrefix(path+".", name+".") || strings.HasPrefix(path, name+"[") {
			return name
		}
	}
	return ""
}

func fieldsByPlace(documents []*marker.Document) map[string]string {
	fields := map[string]string{}
	for _, document := range documents {
		seen := map[string]int{}
		for _, use := range document.Uses() {
			for _, name := range fieldsOf(use) {
				place := fmt.Sprint(document.Kind.Kind, preview(document, marker.AsWritten).GetName(), use.Path)
				seen[place]++
				fields[fmt.Sprint(place, seen[place])] = name
			}
		}
	}
	return fields
}

// fieldsOf returns the fields of the workload's own spec that a marker reads.
func fieldsOf(use marker.Use) (names []string) {
	if use.Formula == nil && use.Mark.Name != "" && !use.Mark.OfCollection {
		return []string{use.Mark.Name}
	}
	if use.Formula == nil {
		return nil
	}
	for _, read := range use.Formula.Reads {
		if name, isField := strings.CutPrefix(read.String(), "self.spec."); isField {
			names = append(names, name)
		}
	}
	return names
}

// warnOfLookalike is for a removed field that has had no place in the manifests, by which a rename could be told.
func (c comparison) warnOfLookalike(name string, renames conversion.Renames) {
	placed := slices.Collect(maps.Values(fieldsByPlace(c.w.documents())))
	for _, added := range slices.Sorted(maps.Keys(c.after)) {
		earlier, _ := renames.Back(added)
		_, isOld := c.before[earlier]
		if !isOld && !slices.Contains(placed, added) && typeOf(c.after[added].Schema) == typeOf(c.before[name].Schema) {
			c.problems.Warnf(c.positionOf(added), "field %s is new, and %s is removed; if it is the same field, "+
				"write {%[2]s: %[1]s} under renamed, or its stored values are ignored", added, name)
		}
	}
}
