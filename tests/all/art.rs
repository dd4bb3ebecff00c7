//! The art and the sounds as layers, pictures of types, and names in other alphabets.

use rulestack::edit::ClonePlan;
use rulestack::engine::keys;
use rulestack::format::sprite::{Frame, Palette, SpriteFault};
use rulestack::insight::picture::HouseColor;
use rulestack::model::game::LayerId;

use crate::archive::{archive, sprite};
use crate::common::{Mod, edit};
use crate::corpus;

const MAP: &str = "[Basic]\nMultiplayerOnly=1\n[Waypoints]\n0=5050\n[Triggers]\nT1=Neutral,<none>,Show,0,1,1,1,0\n\
    [Events]\nT1=1,8,0,0\n[Tags]\nG1=0,Show,T1\n[Actions]\nT1=3,41,0,6,0,0,0,0,A,19,0,2,0,0,0,0,A,10,0,1,0,0,0,0,A\n";

/// What a command changes, without the line's place.
#[track_caller]
fn changes_by(game: &Mod, line: &str) -> Vec<String> {
    let before = game.files();
    game.ok(line);
    game.changes(&before)
}

/// The width, the height and the red, green and blue of a type's picture.
fn picture(game: &Mod, arguments: &str) -> (u32, u32, Vec<u8>) {
    game.ok(&format!("picture {arguments} --out face.png"));
    let bytes = std::fs::read(game.scratch.path().join("face.png")).unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut pixels).unwrap();
    (info.width, info.height, pixels.chunks(4).flat_map(|pixel| &pixel[..3]).copied().collect())
}

#[test]
fn get_and_set_follow_a_types_image() {
    let game = Mod::sample();
    game.ok("set RULES.INI JACKAL Image FERRY");
    assert_eq!(game.value("JACKAL Cameo"), "FERRICON");
    assert_eq!(
        changes_by(&game, "set ART.INI JACKAL Cameo NEWICON"),
        ["ART.INI -Cameo=FERRICON", "ART.INI +Cameo=NEWICON"]
    );
    assert_eq!(game.value("JACKAL Cameo"), "NEWICON");
    game.refuses("set RULES.INI JACKAL Cameo OTHER", "reads this key from the art");
    game.refuses("set ART.INI FERRY Voxel maybe", "yes or no");
    game.refuses("set ART.INI FERRY cameo X", "case-sensitive");
}

#[test]
fn the_expansions_art_counts_only_with_it() {
    let game = Mod::sample();
    game.ok("set ARTFS.INI BULWARK Cameo FSICON");
    assert_eq!(game.value("BULWARK Cameo"), "FSICON");
    assert_eq!(game.value("BULWARK Cameo --firestorm off"), "BULWICON");
}

#[test]
fn a_later_image_keeps_what_its_section_leaves_out() {
    let game = Mod::sample();
    game.write("ARTFS.INI", "[HEAVY]\nCameo=HEAVICON\n");
    game.ok("set MPLAYER.INI BULWARK Image HEAVY");
    assert_eq!(game.value("BULWARK Cameo"), "HEAVICON");
    assert_eq!(game.value("BULWARK Voxel"), "yes");
}

#[test]
fn an_unknown_sound_leaves_the_earlier_one() {
    let game = Mod::sample();
    game.ok("set RULES.INI FERRY CrushSound BOOM");
    game.refuses("set MPLAYER.INI FERRY CrushSound BOOOM", "Did you mean BOOM?");
    game.write("MPLAYER.INI", "[FERRY]\nCrushSound=none\n");
    assert_eq!(game.value("FERRY CrushSound"), "BOOM");
}

#[test]
fn a_warhead_that_only_the_art_names_reads_its_section() {
    let game = Mod::sample();
    game.replace("ART.INI", "Scorch=yes", "Warhead=Singe");
    game.replace("RULES.INI", "[TROOPER]", "[Singe]\r\nSpread=7\r\n\r\n[TROOPER]");
    assert_eq!(game.value("Singe Spread"), "7");
}

fn with_media_map() -> Mod {
    let game = Mod::sample();
    game.write("show.map", MAP);
    game.replace("ART.INI", "[BLAST]", "[Movies]\r\n1=INTRO\r\n2=FINALE\r\n\r\n[BLAST]");
    game
}

fn played(game: &Mod) -> Vec<String> {
    let actions = game.json("mission --map show.map")["triggers"][0]["actions"].clone();
    actions
        .as_array()
        .unwrap()
        .iter()
        .map(|action| action["text"].as_str().unwrap().into())
        .collect()
}

#[test]
fn a_maps_positions_follow_animations_sounds_and_movies() {
    let game = with_media_map();
    let before = played(&game);
    assert_eq!(before, ["BLAST plays at waypoint 0", "CANNON plays", "FINALE plays"]);
    assert_eq!(game.json("uses CANNON")["uses"][0]["by"], "position");
    for removal in ["RIFLE", "INTRO", "SPRAY --replace-with RIPPLE"] {
        game.ok(&format!("remove {removal}"));
    }
    assert!(
        game.text("show.map").contains("T1=3,41,0,5,0,0,0,0,A,19,0,1,0,0,0,0,A,10,0,0,0,0,0,0,A")
    );
    assert_eq!(played(&game), before);
}

#[test]
fn a_later_sound_list_moves_the_lines_whose_keys_it_repeats() {
    let game = with_media_map();
    game.ok("set SOUND01.INI SoundList 1 SIREN");
    assert_eq!(played(&game)[1], "CANNON plays");
    assert!(game.text("show.map").contains(",19,0,1,"));
}

#[test]
fn a_renamed_animation_keeps_its_sprite_and_a_renamed_sound_its_sample() {
    let game = Mod::sample();
    let changes = changes_by(&game, "rename EMBERS CINDERS");
    for line in [
        "ART.INI +[CINDERS]",
        "ART.INI +Next=CINDERS",
        "ART.INI +Image=EMBERS",
        "RULES.INI +1=CINDERS",
    ] {
        assert!(changes.contains(&line.into()), "{changes:?}");
    }
    game.ok("rename BOOM THUD");
    assert_eq!(game.value("BLAST Report"), "THUD");
    assert_eq!([game.value("THUD Sounds"), game.value("THUD Priority")], ["BOOM", "50"]);
}

#[test]
fn a_renamed_building_keeps_the_art_that_goes_by_its_id() {
    let game = Mod::sample();
    game.ok("set ART.INI MWORKS ProductionAnimX 12");
    game.ok("rename MWORKS PLANT");
    assert_eq!(
        [game.value("PLANT ProductionAnimX"), game.value("PLANT Foundation")],
        ["12", "4x3"]
    );
}

#[test]
fn a_comparison_covers_the_art() {
    let [old, new] = [Mod::sample(), Mod::sample()];
    new.ok("set ART.INI BULWARK Cameo OTHER");
    let output = new.command("compare --json --against").arg(&old.root).output().unwrap();
    let answer: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    let change = &answer["changes"][0];
    assert_eq!(
        [&change["id"], &change["key"], &change["before"], &change["after"]],
        ["BULWARK", "Cameo", "BULWICON", "OTHER"]
    );
}

#[test]
fn a_new_building_gets_weapons_warheads_and_art_of_its_own() {
    let game = Mod::sample();
    let mut workspace = game.open();
    let plan = ClonePlan {
        original: "MTOWER".into(),
        id: "KEEP".into(),
        name: "Keep".into(),
        has_own_weapons: true,
        has_own_warheads: true,
        has_own_art: true,
        ..ClonePlan::default()
    };
    edit(&mut workspace, |editor| editor.clone_type(&plan, LayerId::Rules));
    workspace.save().unwrap();
    assert_eq!(game.value("KEEP Name"), "Keep");
    assert_eq!(game.value("KEEP Primary"), "KEEPWeapon");
    assert_eq!(game.value("KEEPWeapon Warhead"), "KEEPWH");
    let original = game.value("MTOWER Primary");
    assert_eq!(game.value("KEEPWeapon Damage"), game.value(&format!("{original} Damage")));
    assert!(
        game.text("ART.INI")
            .ends_with("[KEEP]\r\nCameo=MTOWICON\r\nBuildup=MTOWERMK\r\nImage=MTOWER\r\n")
    );
}

#[test]
fn a_private_warhead_leaves_the_other_units_alone() {
    let game = Mod::sample();
    game.ok("set RULES.INI FERRY Primary Cannon90");
    let shared = game.value("Cannon90 Warhead");
    let mut workspace = game.open();
    edit(&mut workspace, |editor| {
        editor.private_part("FERRY", keys::techno::PRIMARY, Some(keys::weapon::WARHEAD))
    });
    workspace.save().unwrap();
    assert_eq!(
        [game.value("FERRY Primary"), game.value("FERRYWeapon Warhead")],
        ["FERRYWeapon", "FERRYWH"]
    );
    assert_eq!(
        [game.value("BULWARK Primary"), game.value("Cannon90 Warhead")],
        ["Cannon90", &shared]
    );
    for mode in ["campaign", "skirmish"] {
        assert_eq!(
            game.value(&format!("FERRYWH Verses --mode {mode}")),
            game.value(&format!("{shared} Verses --mode {mode}"))
        );
    }
}

/// Each colour is its own position, in every channel.
fn grey_palette() -> Vec<u8> {
    (0..=255).flat_map(|index: u8| [index % 64; 3]).collect()
}

#[test]
fn each_side_sees_its_own_cameo_and_the_sprite_stands_in() {
    let game = Mod::sample();
    let palette = grey_palette();
    game.write(
        "ECACHE01.MIX",
        archive(&[
            ("CAMEO.PAL", &palette),
            ("UNITTEM.PAL", &palette),
            ("REACTOR.SHP", &sprite(1, &[16])),
        ]),
    );
    game.write("SIDEC01.MIX", archive(&[("TROOPICON.SHP", &sprite(2, &[1, 2]))]));
    game.write("sidec02.mix", archive(&[("TROOPICON.SHP", &sprite(1, &[3]))]));
    assert_eq!(picture(&game, "TROOPER"), (2, 1, vec![4, 4, 4, 8, 8, 8]));
    assert_eq!(picture(&game, "TROOPER --house Cinder"), (1, 1, vec![12; 3]));
    let (.., azure) = picture(&game, "REACTOR");
    assert!(azure[2] > 2 * azure[0], "{azure:?}");

    game.write("JACKICON.SHP", sprite(1, &[1]));
    game.refuses("picture JACKAL --out face.png", "cached archives");
    game.write("sidec02.mix", archive(&[("JACKICON.SHP", &sprite(8, &[1; 64])[..50])]));
    game.refuses("picture JACKAL --out face.png", "JACKICON.SHP is cut short");
}

#[test]
fn a_packed_row_is_cut_where_it_runs_over_and_a_huge_frame_is_refused() {
    let mut bytes = sprite(3, &[0; 3]);
    bytes[16] = 2;
    bytes.splice(32.., [7, 0, 9, 0, 1, 8, 7]);
    assert_eq!(Frame::read(&bytes, 0).unwrap().indices, [9, 0, 8]);
    bytes[12..16].fill(255);
    assert_eq!(Frame::read(&bytes, 0), Err(SpriteFault::TooLarge));
}

#[test]
fn house_colours_are_within_one_of_the_games() {
    let gold = HouseColor([34, 160, 255]);
    let mut palette = Palette::read(&grey_palette()).unwrap();
    gold.paint(&mut palette);
    for (ours, games) in [(gold.rgb(), [255, 223, 95]), (palette.0[16], [250, 226, 130])] {
        assert!(ours.iter().zip(games).all(|(ours, games)| ours.abs_diff(games) <= 1), "{ours:?}");
    }
}

pub(crate) fn in_cyrillic() -> Mod {
    let game = Mod::sample();
    game.write(
        "LANGFS.INI",
        b"[BULWARK]\r\nName=\xd2\xe0\xed\xea ; \xe8\xec\xff\r\n[FERRY]\r\nName=Caf\xc3\xa9\r\n",
    );
    game
}

#[test]
fn a_code_page_is_never_guessed_and_leaves_utf_8_alone() {
    let game = in_cyrillic();
    assert_eq!(game.value("BULWARK Name"), "Òàíê");
    game.write("rulestack.ini", "[Rulestack]\nCodePage=1251\n");
    assert_eq!([game.value("BULWARK Name"), game.value("FERRY Name")], ["Танк", "Café"]);
    game.ok("set LANGFS.INI BULWARK Name Броня");
    assert!(game.text("LANGFS.INI").contains("Name=Броня ; имя\r\n"));
}

#[test]
#[ignore = "needs the corpus"]
fn real_cameos_and_sprites_have_their_known_sums() {
    let game = corpus::copy("cncnet");
    for (house, sum) in [("GDI", 0xA722_CEFE), ("Nod", 0x99AA_0CFD)] {
        let (width, height, pixels) = picture(&game, &format!("E1 --house {house}"));
        assert_eq!((width, height, crc32fast::hash(&pixels)), (64, 48, sum));
    }
    let workspace = game.open();
    let source = workspace.analysis().game.art_source.as_ref().unwrap();
    let read = |archive, name| {
        Frame::read(
            &source.read(rulestack::model::game::Holder::Archive(archive), name).unwrap(),
            0,
        )
        .unwrap()
    };
    let repair = read("SIDEC02.MIX", "FIXICON.SHP");
    assert_eq!([repair.left, repair.top, repair.width, repair.height], [0, 0, 64, 48]);
    let factory = read("CACHE.MIX", "MWAR.SHP");
    let mut canvas = vec![0; 192 * 168];
    for (row, indices) in factory.indices.chunks(factory.width).enumerate() {
        canvas[(factory.top + row) * 192 + factory.left..][..factory.width]
            .copy_from_slice(indices);
    }
    assert_eq!(crc32fast::hash(&canvas), 0x8B33_DCA6);
}

#[test]
fn a_new_vehicle_that_deploys_comes_back_as_itself() {
    let game = Mod::sample();
    let mut workspace = game.open();
    let rules = workspace.analysis().rules();
    let usual = ClonePlan::usual(rules, rules.readers("CRAWLER")[0]);
    assert!(!usual.has_own_other_form, "prerequisites name the yard");
    let shared = workspace.editor().clone_type(&usual, LayerId::Rules).unwrap();
    assert!(shared.notes.iter().any(|note| note.contains("turns back into CRAWLER")));

    let plan = ClonePlan { name: "Rover".into(), has_own_other_form: true, ..usual };
    edit(&mut workspace, |editor| editor.clone_type(&plan, LayerId::Rules));
    workspace.save().unwrap();
    assert_eq!(game.value("CRAWLER2 DeploysInto"), "CRAWLER2DEP");
    assert_eq!(game.value("CRAWLER2DEP UndeploysInto"), "CRAWLER2");
    assert_eq!(game.value("CRAWLER2DEP Name"), "Rover (deployed)");
    assert_eq!(game.value("CRAWLER2DEP Image"), "YARD");
    assert_eq!(game.value("YARD UndeploysInto"), "CRAWLER");
}
