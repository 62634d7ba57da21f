// Package bounds has only benchmarks. Each gives a real node the largest input that
// its limits allow, and measures what that costs a bystander. They need Linux.
package bounds
