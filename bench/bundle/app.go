package bundle

import (
	appsv1 "k8s.io/api/apps/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// AppKinds are those of the children of a Bundle in the realistic trial.
var AppKinds = []schema.GroupVersionKind{
	corev1.SchemeGroupVersion.WithKind("Secret"), corev1.SchemeGroupVersion.WithKind("Service"),
	appsv1.SchemeGroupVersion.WithKind("Deployment"),
}

// App returns those children. Each has the message in its labels, and in its body.
func (b *Bundle) App() (*corev1.Secret, *corev1.Service, *appsv1.Deployment) {
	message, pods := b.Spec.Message, map[string]string{"app": b.Name}
	named := metav1.ObjectMeta{Namespace: b.Namespace, Name: b.Name, Labels: map[string]string{Key: message}}
	secret := &corev1.Secret{ObjectMeta: named, Data: map[string][]byte{Key: []byte(message)}}
	service := &corev1.Service{ObjectMeta: named, Spec: corev1.ServiceSpec{
		ClusterIP: corev1.ClusterIPNone, Selector: pods,
		Ports: []corev1.ServicePort{{Name: message, Port: 80, TargetPort: intstr.FromString("http")}},
	}}
	container := corev1.Container{
		Name: "app", Image: "app.example/app:" + message,
		Ports: []corev1.ContainerPort{{Name: "http", ContainerPort: 8080}},
		Env:   []corev1.EnvVar{{Name: "NAME", Value: b.Name}, {Name: "MESSAGE", Value: message}},
		EnvFrom: []corev1.EnvFromSource{{
			SecretRef: &corev1.SecretEnvSource{LocalObjectReference: corev1.LocalObjectReference{Name: b.Name}},
		}},
		Resources: corev1.ResourceRequirements{
			Requests: corev1.ResourceList{corev1.ResourceCPU: resource.MustParse("100m")},
			Limits:   corev1.ResourceList{corev1.ResourceMemory: resource.MustParse("128Mi")},
		},
		ReadinessProbe: &corev1.Probe{ProbeHandler: corev1.ProbeHandler{
			HTTPGet: &corev1.HTTPGetAction{Path: "/ready", Port: intstr.FromString("http")},
		}},
	}
	return secret, service, &appsv1.Deployment{ObjectMeta: named, Spec: appsv1.DeploymentSpec{
		Replicas: new(int32(2)), Selector: &metav1.LabelSelector{MatchLabels: pods},
		Template: corev1.PodTemplateSpec{
			ObjectMeta: metav1.ObjectMeta{Labels: pods},
			Spec:       corev1.PodSpec{Containers: []corev1.Container{container}},
		},
	}}
}
