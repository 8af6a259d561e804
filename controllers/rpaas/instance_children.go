package rpaas

import (
	"context"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/labels"
	"k8s.io/utils/ptr"
	"sigs.k8s.io/controller-runtime/pkg/client"

	certmanagerv1 "github.com/phaseline/phaseline/apis/certmanager/v1"
	kedav1alpha1 "github.com/phaseline/phaseline/apis/keda/v1alpha1"
	nginxv1alpha1 "github.com/phaseline/phaseline/apis/nginx/v1alpha1"
	"github.com/phaseline/phaseline/internal/child"
	"github.com/phaseline/phaseline/internal/cluster"
	"github.com/phaseline/phaseline/internal/outcome"
	"github.com/phaseline/phaseline/internal/readiness"
)

// The parts of a system rollout, as its event names them.
const (
	partConfig     = "configMap"
	partNginx      = "nginx"
	partTickets    = "sessionResumption"
	partAutoscaler = "hpa"
	partBudget     = "pdb"
)

// Certificates come before the config, and what scales and rotates comes after the Nginx.
const (
	waveSeeds        = child.WaveFoundation + 1
	waveCertificates = child.WaveFoundation + 2
	waveUpkeep       = child.WaveRest + 10
)

func (f *fleet) addCertificates(ctx context.Context) error {
	requests, err := f.certificateRequests(ctx)
	if err != nil {
		return err
	}
	for _, r := range requests {
		if !r.isReady() {
			f.unissued = append(f.unissued, r.object)
		}
	}
	if f.isOnHold() {
		f.alert(reasonCertificateError, "%s", f.holdMessage())
	}
	for _, r := range requests {
		if err := f.addCertificate(ctx, r); err != nil {
			return err
		}
	}

	// They are not left to pruning, since each has to outlive its Secret.
	if f.retired, err = f.retiredCertificates(ctx, requests); err != nil {
		return err
	}
	for _, name := range f.retired {
		f.add(held(certmanagerv1.CertificateKind, f.key(name)))
	}
	_, err = f.useCertificates(ctx, requests)
	return err
}

func (f *fleet) holdMessage() string {
	return "config and pods wait for Certificate " + strings.Join(f.unissued, ", ") + ", which is not ready"
}

func (f *fleet) addCertificate(ctx context.Context, r *certificateRequest) error {
	issuer, err := findIssuer(ctx, f.req, r)
	if err != nil {
		return err
	}
	seed, err := f.seedSecret(ctx, r)
	if seed != nil {
		f.add(child.Child{Object: seed, Policy: child.CreateOnly, Wave: waveSeeds})
	}
	// One that is ready may cease to be by this very apply.
	f.add(child.Child{Object: f.certificate(r, issuer), Wave: waveCertificates, Await: !f.isOnHold(), Ready: readiness.Typed(certificateReady)})
	return err
}

func (f *fleet) addNginx(ctx context.Context) error {
	text, err := f.config(ctx)
	if err != nil {
		return err
	}
	config, live := f.configMap(text), &nginxv1alpha1.Nginx{}
	if found, err := find(ctx, f.reader, f.key(f.Name), live); err != nil {
		return err
	} else if found && f.owns(live) {
		f.live = live
	}
	f.wanted = &nginxv1alpha1.Nginx{ObjectMeta: f.childMeta(f.Name)}
	if f.wanted.Spec, err = f.nginxSpec(config.Name, f.Name+ticketsSuffix); err != nil {
		return err
	}
	f.scale(f.wanted, f.live)

	f.add(f.unlessOnHold(child.Child{Object: config, Paced: partConfig}), f.nginxChild())
	return f.addHistory(ctx, config.Name)
}

func (f *fleet) unlessOnHold(c child.Child) child.Child {
	if f.isOnHold() {
		c.Policy, c.Paced = child.Held, ""
	}
	return c
}

func (f *fleet) nginxChild() child.Child {
	c := child.Child{Object: f.wanted, Paced: partNginx, Evolves: true, Exclusive: []child.Path{{"spec"}}, Ready: readiness.Typed(nginxReady)}
	if !f.isOnHold() || f.live == nil || ptr.Equal(f.live.Spec.Replicas, f.wanted.Spec.Replicas) {
		return f.unlessOnHold(c)
	}
	scaled := &nginxv1alpha1.Nginx{ObjectMeta: f.wanted.ObjectMeta, Spec: f.live.Spec}
	scaled.Spec.Replicas, c.Object = f.wanted.Spec.Replicas, scaled
	return c
}

func (f *fleet) addHistory(ctx context.Context, current string) error {
	mounted := current
	if f.live != nil && f.live.Spec.Config != nil {
		mounted = f.live.Spec.Config.Name
	}
	kept, surplus, err := f.configHistory(ctx, current, mounted)
	for _, name := range kept {
		if name != current {
			f.add(held(configMapKind, f.key(name)))
		}
	}
	for _, name := range surplus {
		f.markAbsent(configMapKind, name)
	}
	if err != nil || mounted == current || slices.Contains(kept, mounted) || !strings.HasPrefix(mounted, f.configPrefix()) {
		return err
	}
	// It has lost its labels, or else its text is gone, and only the current config can take its place.
	found, err := find(ctx, f.reader, f.key(mounted), nameOnly(configMapKind, f.key(mounted)))
	f.configGone = !found && child.IsLabelled(f.live)
	f.add(held(configMapKind, f.key(mounted)))
	return err
}

func (f *fleet) addTickets(ctx context.Context) error {
	if f.isOnHold() {
		f.holdTickets()
		return nil
	}
	if f.tickets().Keys == 0 {
		return nil
	}
	live := &corev1.Secret{}
	if _, err := find(ctx, f.reader, f.key(f.Name+ticketsSuffix), live, cluster.ConfirmAbsence); err != nil {
		return err
	}
	secret, err := f.ticketsSecret(live, f.req.Rand)
	if err == nil && f.rotatesTickets {
		f.rotation, err = f.rotate(secret, live, f.req.Now, f.req.Rand)
	}
	if err != nil {
		return err
	}

	c := child.Child{Object: secret, Evolves: true, Exclusive: []child.Path{{"data"}}}
	if live.Annotations[shapeAnnotation] != secret.Annotations[shapeAnnotation] {
		c.Paced = partTickets
	}
	f.ticketsIntact = f.owns(live) && child.IsLabelled(live) && sameKeys(live.Data, secret.Data) &&
		includes(live.Labels, secret.Labels) && includes(live.Annotations, secret.Annotations)
	if f.add(c); !f.rotatesTickets {
		f.add(upkeep(f.rotationCronJob(), partTickets))
	}
	return nil
}

func includes(all, some labels.Set) bool { return labels.SelectorFromValidatedSet(some).Matches(all) }

// holdTickets keeps the keys that the pods have mounted, whatever the spec says by now.
func (f *fleet) holdTickets() {
	secret, cronJob := held(secretKind, f.key(f.Name+ticketsSuffix)), held(cronJobKind, f.key(f.cronJobName()))
	if f.live != nil && slices.ContainsFunc(f.live.Spec.PodTemplate.Volumes, func(v corev1.Volume) bool { return v.Name == ticketsVolume }) {
		secret.Paced, cronJob.Paced = partTickets, partTickets
	}
	f.add(secret, cronJob)
}

func upkeep(obj client.Object, part string) child.Child {
	return child.Child{Object: obj, Paced: part, Wave: waveUpkeep, Ready: readiness.Exists}
}

func (f *fleet) addScaling(ctx context.Context) error {
	if err := f.checkAutoscale(); err != nil {
		return err
	}
	children, err := f.autoscalers(ctx)
	if ptr.Deref(f.Spec.EnablePodDisruptionBudget, false) {
		children = append(children, upkeep(f.disruptionBudget(), partBudget))
	}
	for _, c := range children {
		if f.live == nil {
			c = f.unlessOnHold(c)
		}
		f.add(c)
	}
	return err
}

func (f *fleet) autoscalers(ctx context.Context) ([]child.Child, error) {
	if !f.isAutoscaled() {
		return nil, nil
	}
	// KEDA has the HPA of this name for as long as the ScaledObject exists.
	hpa := upkeep(f.hpa(), partAutoscaler)
	if !f.usesKEDA() {
		earlier := nameOnly(kedav1alpha1.ScaledObjectKind, f.key(f.Name))
		found, err := find(ctx, f.reader, f.key(f.Name), earlier)
		if found && f.owns(earlier) {
			hpa.Policy = child.Held
		}
		return []child.Child{hpa}, err
	}
	if _, err := f.req.IsNamespaced(ctx, kedav1alpha1.ScaledObjectKind); cluster.IsNotServed(err) {
		return nil, outcome.Stall(reasonAutoscaleFailed, "spec.autoscale.kedaOptions: KEDA is not installed: %v", err)
	}
	hpa.Policy = child.Held
	scaled, err := f.scaledObject(ctx)
	return []child.Child{upkeep(scaled, partAutoscaler), hpa}, err
}
