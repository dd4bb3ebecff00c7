//! The original missions.

use rulestack::engine::{AiKind, Difficulty};
use rulestack::format::ini::Document;
use rulestack::format::pack::{Codec, unpack};
use rulestack::insight::listing::Filter;
use rulestack::model::game::{MapSource, Mode};

use crate::common::Mod;
use crate::corpus::copy;

fn path_of(game: &Mod, name: &str) -> String {
    game.files().into_keys().find(|path| path.ends_with(&format!("/{name}.map"))).unwrap()
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn triggers_and_those_that_are_dead() {
    let game = copy("cncnet");
    let known: [(&str, usize, &[&str]); 5] = [
        ("gdi8a", 32, &[]),
        ("fsgdi02", 156, &["09C8BE50"]),
        ("fsnod09", 78, &["0C642E90", "0B736A20"]),
        ("nod10a", 23, &["0A28E730", "0A36C2B0"]),
        ("nod12a", 60, &[]),
    ];
    for (name, count, dead) in known {
        let answer = game.json(&format!("mission --map {name}.map"));
        let triggers = answer["triggers"].as_array().unwrap();
        let found = triggers.iter().filter(|trigger| trigger["can_fire"]["normal"] == false);
        assert_eq!(found.map(|trigger| &trigger["id"]).collect::<Vec<_>>(), dead, "{name}");
        assert_eq!(triggers.len(), count);
    }
    assert!(game.ok("mission --map gdi8a.map --difficulty hard").contains("DifficultyGlobal"));
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn packs_have_their_known_checksums() {
    let game = copy("cncnet");
    let known = [
        ("g_knoll", [0xE681_6F70, 0x9633_B6B6]),
        ("hazardous_crevice", [0x88C9_63AF, 0xB23F_ED87]),
        ("sup_bh_r", [0xA35B_61DF, 0x5E45_8119]),
        ("nod10a", [0x06D0_524D, 0x0B1A_E8F1]),
    ];
    for (name, checksums) in known {
        let map = Document::parse(game.bytes(&path_of(&game, name)));
        let packs = [("IsoMapPack5", Codec::Lzo), ("OverlayPack", Codec::Lcw)];
        let found = packs.map(|(section, codec)| {
            crc32fast::hash(&unpack(map.section(section).unwrap(), codec, 1 << 20).unwrap())
        });
        assert_eq!(found, checksums, "{name}");
    }
}

#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn verdicts_in_the_missions() {
    let game = copy("cncnet");
    assert_ne!(
        game.json("why 0959B100 --map fsnod09.map --house Cabal3 --difficulty hard")["verdict"],
        "never"
    );
    assert_eq!(
        game.json("odds --map fsnod09.map --house Cabal --difficulty hard")["triggers"],
        serde_json::json!([])
    );
}

/// A team may be called never built only if it is broken, or no trigger that can fire raises it.
#[test]
#[ignore = "needs RULESTACK_CORPUS"]
fn no_team_that_a_mission_raises_is_called_never_built() {
    let game = copy("cncnet");
    for (name, bytes) in copy("more-maps").files() {
        game.write(&format!("Maps/More/{name}"), bytes);
    }
    let mut workspace = game.open();
    let mut wrong = Vec::new();
    for map in workspace.maps().index().map_facts().filter(|map| map.mode == Mode::Campaign) {
        workspace.open_map(Some(&map.path)).unwrap();
        assert_eq!(workspace.pictures().of_open_map().unwrap().terrain.damage, None);
        let ai = workspace.analysis().ai();
        for handle in
            (Filter { never_built: true, ..Filter::default() }).rows(ai, AiKind::Team, None)
        {
            let team = &ai[handle.typed::<rulestack::model::ai::Team>().unwrap()];
            let has_members = ai
                .force_of(team)
                .is_some_and(|force| force.members().any(|member| member.count > 0));
            if has_members
                && ai.uses(handle).iter().any(|used| ai.map_raises(used, Difficulty::Hard))
            {
                wrong.push(format!("{} {}", map.path.file_name().unwrap().display(), team.head.id));
            }
        }
    }
    assert_eq!(wrong, [""; 0]);
}
