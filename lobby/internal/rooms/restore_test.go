package rooms_test

import (
	"reflect"
	"testing"
	"time"

	"github.com/impatience-race/impatience/lobby/internal/rooms"
)

func TestOnlyARoomThatHasForgottenARaceIsRestored(t *testing.T) {
	e := newEvening(false, 1)
	if err := e.join("a", false); err != nil {
		t.Fatal(err)
	}
	moments := []*rooms.Room{e.Clone()}
	for range 2 {
		if err := e.SetReady("a", true, e.now); err != nil {
			t.Fatal(err)
		}
		e.pass(time.Second)
		moments = append(moments, e.Clone())
		e.pass(time.Minute)
		e.conclude()
	}
	for stored := range moments {
		for seen := range moments {
			room := moments[stored].Clone()
			room.Restore(moments[seen])
			if !reflect.DeepEqual(room, moments[max(stored, seen)]) {
				t.Errorf("stored in race %d and seen in race %d, the room is %+v", stored, seen, room)
			}
		}
	}
}
