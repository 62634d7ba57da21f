// Package repo has only tests, which hold the module as a whole to its word:
// what it has exported stays, its imports run one way, and its manual's links work.
package repo
