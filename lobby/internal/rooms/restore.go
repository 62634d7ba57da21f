package rooms

// Restore puts the room back as it was last seen if it has since forgotten that
// a race began, as a store's failover can make it. seen may be nil.
func (r *Room) Restore(seen *Room) {
	if seen == nil || seen.Race == nil || !seen.CreatedAt.Equal(r.CreatedAt) {
		return
	}
	if r.Race == nil || r.Race.Spec.StartsAt.Before(seen.Race.Spec.StartsAt) {
		plan := r.Cup.Plan
		*r = *seen.Clone()
		if r.Traits().Planned {
			r.SetPlan(plan)
		}
	}
}
