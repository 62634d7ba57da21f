package usertext

import "testing"

func TestNameRefusesTheSitesPlaceholders(t *testing.T) {
	for _, text := range []string{
		"Deleted player", " DELETED  PLAYER ", "deletedplayer", "Unknown player",
		"Dele\u200Bted\u00A0player",          // a zero-width and a no-break space
		"D\u0435l\u0435ted \u0440l\u0430yer", // Cyrillic
		"DELE\u03A4ED \u03A1LAYER",           // Greek capitals
		"DeIeted p1ayer", "Ｄｅｌｅｔｅｄ player", "𝐃𝐞𝐥𝐞𝐭𝐞𝐝 player", "Déleted player",
	} {
		wantRefusal(t, Name, text, "cannot look like")
		wantText(t, ChatLine, "I beat "+text+"!", "I beat "+text+"!")
	}
	for _, text := range []string{"Deleted", "Player", "Delighted player", "Undeleted player"} {
		wantText(t, Name, text, text)
	}
}
