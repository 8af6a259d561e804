package rollout

import (
	"fmt"
	"strconv"
	"strings"
)

// Stages returns how many workloads of a fleet each stage reaches. annotation is the value of StagesAnnotation.
// If that is invalid, it returns the usual stages with the error: a typing mistake must not turn them off.
func Stages(fleet int, annotation string) ([]int, error) {
	chosen, err := parseStages(fleet, annotation)
	var sizes []int
	for left, usual := fleet, 1; left > 0; usual = min(2*usual, max(fleet/4, 1)) {
		size := usual
		if len(chosen) > 0 {
			size = chosen[min(len(sizes), len(chosen)-1)]
		}
		sizes = append(sizes, min(size, left))
		left -= size
	}
	return sizes, err
}

func parseStages(fleet int, annotation string) (sizes []int, _ error) {
	switch strings.TrimSpace(annotation) {
	case "":
		return nil, nil
	case StagesOff:
		return []int{fleet}, nil
	}
	for word := range strings.SplitSeq(annotation, ",") {
		digits, isShare := strings.CutSuffix(strings.TrimSpace(word), "%")
		size, err := strconv.Atoi(digits)
		if err != nil || size < 1 || isShare && size > 100 {
			const message = `the annotation %s is neither %q nor sizes such as "1,10%%,50%%", so the usual stages apply`
			return nil, fmt.Errorf(message, StagesAnnotation, StagesOff)
		}
		if isShare {
			size = max(fleet*size/100, 1)
		}
		sizes = append(sizes, size)
	}
	return sizes, nil
}

// stageOf returns the stage that has a place, and the last place in that stage. Both count from 1.
func stageOf(sizes []int, place int) (stage, end int) {
	for stage < len(sizes) && end < place {
		end += sizes[stage]
		stage++
	}
	return stage, end
}
