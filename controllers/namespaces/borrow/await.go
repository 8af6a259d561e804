package borrow

import (
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/spf13/cobra"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/api/meta"
	"k8s.io/apimachinery/pkg/util/wait"
	"sigs.k8s.io/controller-runtime/pkg/client"

	cloudv1 "github.com/phaseline/phaseline/apis/cloud/v1alpha1"
	"github.com/phaseline/phaseline/apis/status"
)

var errEnded = errors.New("the reservation has expired or was deleted")

// poll reads a reservation, often at first, until done says so. It rides out reads that fail, and tells of them.
func poll(ctx context.Context, c client.Client, r *cloudv1.NamespaceReservation, tell func(string), done func() (bool, error)) error {
	pauses := wait.Backoff{Duration: 20 * time.Millisecond, Factor: 1.3, Steps: math.MaxInt, Cap: time.Second}
	err := pauses.DelayFunc().Until(ctx, true, true, func(ctx context.Context) (bool, error) {
		current := &cloudv1.NamespaceReservation{}
		switch err := c.Get(ctx, client.ObjectKeyFromObject(r), current); {
		case apierrors.IsNotFound(err), err == nil && (current.UID != r.UID || current.DeletionTimestamp != nil):
			return false, errEnded
		case apierrors.IsForbidden(err):
			return false, err
		case err == nil:
			*r = *current
			return done()
		case ctx.Err() == nil:
			tell("Cannot read the reservation: " + err.Error())
		}
		return false, nil
	})
	if err != nil && ctx.Err() != nil {
		return context.Cause(ctx)
	}
	return err
}

// teller returns what prints a line to standard error, unless that was the last one.
func teller(cmd *cobra.Command) func(string) {
	var last string
	return func(line string) {
		if line != last {
			last = line
			cmd.PrintErrln(line)
		}
	}
}

// operatorPatience is how long an operator may take to answer before it is suspected of not running.
const operatorPatience = 5 * time.Second

func awaitNamespace(ctx context.Context, cmd *cobra.Command, c client.Client, r *cloudv1.NamespaceReservation) error {
	tell, start := teller(cmd), time.Now()
	return poll(ctx, c, r, tell, func() (bool, error) {
		why := string(r.Status.State)
		if ready := meta.FindStatusCondition(r.Status.Conditions, status.ConditionReady); ready != nil {
			why = ready.Message
		}
		switch {
		case r.Status.Namespace != "":
			return true, nil
		case r.Status.State == cloudv1.StateError:
			return false, fmt.Errorf("the reservation is refused: %s", why)
		case r.Status.QueuePosition > 0:
			tell(fmt.Sprintf("Position %d in the queue: %s", r.Status.QueuePosition, why))
		case why != "":
			tell("Not yet: " + why)
		case time.Since(start) > operatorPatience:
			tell("No operator has answered yet")
		}
		return false, nil
	})
}

// printCaveat warns if the reservation does not last as long as was asked.
func printCaveat(cmd *cobra.Command, r *cloudv1.NamespaceReservation) {
	if caveat := meta.FindStatusCondition(r.Status.Conditions, cloudv1.ConditionDurationAccepted); caveat != nil {
		cmd.PrintErrln("warning:", caveat.Message)
	}
}
