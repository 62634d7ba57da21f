// Package calibration is only tests. It measures package evidence on simulated players, and
// is here because the bots are among them. docs/contributors/simulations.md has the results.
package calibration
