package wire

// Activity is how busy the site is.
type Activity struct {
	Online  int      `json:"online"`
	Waiting int      `json:"waiting"`
	Seekers []Seeker `json:"seekers"` // the first of those who are waiting
}

// Seeker is someone in a public room who wants a rival.
type Seeker struct {
	PlayerID string `json:"playerId"`
	Game     string `json:"game"`
	RoomCode string `json:"roomCode"`
}

// ActivityMessage is the live socket's message for an Activity.
func ActivityMessage(activity Activity) []byte {
	return Encode(struct {
		Type string `json:"type"`
		Activity
	}{"activity", activity})
}
