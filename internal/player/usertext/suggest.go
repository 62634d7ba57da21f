package usertext

import (
	"math/rand/v2"
	"strings"
)

// Any adjective must be a compliment beside any animal.
var (
	adjectives = strings.Fields(`
		Agile Amber Bold Brave Breezy Bright Brisk Calm Cheery Clever Cosmic Crafty Curious Dapper Daring
		Dashing Deft Eager Fearless Fleet Gallant Gentle Golden Grand Happy Hardy Jaunty Jolly Keen Kind
		Lively Lucky Mellow Merry Mighty Nimble Noble Patient Plucky Quick Quiet Rapid Royal Silver Snappy
		Speedy Spry Steady Sunny Swift Tidy Velvet Witty Zesty`)
	animals = strings.Fields(`
		Alpaca Badger Bison Cheetah Condor Crane Cricket Dolphin Dove Eagle Falcon Ferret Finch Fox Gazelle
		Gecko Hare Hawk Hedgehog Heron Ibis Impala Jaguar Kestrel Koala Lark Lemur Llama Lynx Magpie Marmot
		Meerkat Moose Narwhal Newt Ocelot Orca Osprey Otter Owl Panda Pelican Penguin Puffin Quokka Raven
		Robin Salmon Sparrow Swan Tiger Toucan Turtle Wombat Wren Zebra`)
)

// SuggestName returns a random friendly name, such as "Plucky Otter", that
// [Name] accepts unchanged.
func SuggestName() string {
	return adjectives[rand.N(len(adjectives))] + " " + animals[rand.N(len(animals))]
}
