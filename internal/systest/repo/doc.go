// Package repo has only tests, which hold the module as a whole to its word:
// what it has exported stays, and its imports run one way.
package repo
