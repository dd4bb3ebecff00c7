use eframe::egui::accesskit::Role;
use eframe::egui::{Event, Key, Modifiers};
use egui_kittest::kittest::{By, NodeT, Queryable};

use super::Window;
use crate::common::Mod;

#[test]
fn a_teams_dropdowns_fields_and_undo() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("M_PUSH")
        .pick("TaskForce", "kestrel")
        .pick("House", "none")
        .fill("Max", "5")
        .click("Suicide")
        .ctrl(Key::Z);
    window
        .fill("Priority", "high")
        .expect("Esc takes it back")
        .press(Modifiers::NONE, Key::Escape)
        .click("Priority: back to inherited");
    let mut lines = window.save();
    lines.sort();
    assert_eq!(
        lines,
        [
            "AI.INI +House=<none>",
            "AI.INI +Max=5",
            "AI.INI +TaskForce=M_WING",
            "AI.INI -House=Meridian",
            "AI.INI -Max=2",
            "AI.INI -Priority=8",
            "AI.INI -TaskForce=M_ARMOR"
        ]
    );
}

#[test]
fn text_that_is_still_being_typed_is_saved() {
    let game = Mod::sample();
    assert_eq!(
        Window::open(&game).find("M_PUSH").click("Max").ctrl(Key::A).type_text("6").save(),
        ["AI.INI -Max=2", "AI.INI +Max=6"]
    );
}

#[test]
fn a_new_attack_takes_at_most_fifteen_gestures_and_is_built() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .go_to("Teams")
        .click("New attack…")
        .type_text("Buggy raid")
        .pick("Add unit", "jackal")
        .pick("Target", "harvesters");
    window.click("Easy").click("Normal").click("Create").expect("Cinder on Hard: only when");
    assert_eq!(window.gestures, 10);
    window.find("Make Easy").enter().enter();
    window.saves(&["+Name=Buggy raid", ",JACKAL", "+0=0,3", ",0,0,1", ",1,0,0", ",0,1,0"]);
}

#[test]
fn an_attack_on_any_harvester_comes_with_its_easier_copies_in_one_step() {
    let game = Mod::sample();
    game.ok("set RULES.INI CRAWLER Harvester yes");
    let mut window = Window::open(&game);
    window
        .go_to("Teams")
        .click("New attack…")
        .type_text("Raid")
        .pick("Add unit", "jackal")
        .fill("Count of JACKAL", "10");
    window.pick("Condition", "any harv").click("Smaller copies").click("Create").ctrl(Key::Z);
    assert!(!window.harness.state().workspace().is_dirty());
    let lines = window.ctrl(Key::Y).save();
    let count = |text: &str| lines.iter().filter(|line| line.contains(text)).count();
    assert_eq!(
        [",HAULER,", ",CRAWLER,", "=4,JACKAL", "=7,JACKAL", "=10,JACKAL"].map(count),
        [3, 3, 1, 1, 1]
    );
    assert_eq!(
        [",1,0,0", ",0,1,0", ",0,0,1"]
            .map(|levels| lines.iter().filter(|line| line.ends_with(levels)).count()),
        [2; 3]
    );
}

#[test]
fn a_new_attack_from_the_keyboard_alone() {
    let game = Mod::sample();
    let (mut window, plain) = (Window::open(&game), Modifiers::NONE);
    window
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::N)
        .type_text("Raid")
        .press(plain, Key::Tab)
        .press(plain, Key::Tab);
    window
        .enter()
        .type_text("jackal")
        .enter()
        .press(plain, Key::Tab)
        .enter()
        .type_text("infantry")
        .enter();
    (0..7).for_each(|_| _ = window.press(plain, Key::Tab));
    window.enter().saves(&[",JACKAL", "+0=0,4"]);
}

#[test]
fn a_team_that_is_never_built_is_found_and_repaired() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .go_to("Teams")
        .click("Filters")
        .click("Never built")
        .expect("1 of 15")
        .click("Cinder snipers")
        .expect("can recruit no");
    window.click("Set Group to -1").expect("0 of 15").saves(&["AI.INI +Group=-1  ; a mistake"]);
}

#[test]
fn members_and_a_private_copy() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("M_PUSH")
        .click("Go to TaskForce")
        .expect("affects 2 teams")
        .pick("Make a private copy for", "push");
    window
        .pick("Add unit", "lancer")
        .fill("Count 2", "7")
        .saves(&["+1=7,LANCER", "-TaskForce=M_ARMOR"]);
    assert!(game.text("AI.INI").contains("Name=Bulwark column\r\n0=4,BULWARK\r\nGroup=-1"));
}

#[test]
fn script_lines_are_edited_and_dragged() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("HIT_POWER")
        .pick("Argument 1 selector", "farthest")
        .click("Remove line 4")
        .pick("Add line", "jump");
    let [from, to] =
        ["Move line 1", "Move line 3"].map(|name| window.control(name).rect().center());
    window.harness.hover_at(from);
    window.harness.drag_at(from);
    window.harness.hover_at(to);
    window.harness.run_steps(2);
    window.harness.drop_at(to);
    window.settle();
    window.save();
    assert!(
        game.text("AI.INI")
            .contains("Name=Cut the power\r\n0=49,0\r\n1=0,9\r\n2=46,196609\r\n3=6,3\r\n"),
        "{:?}",
        game.changes(&window.before)
    );
}

#[test]
fn a_masked_script_is_edited_in_both_files_on_request() {
    let game = Mod::sample();
    Window::open(&game)
        .find("HIT_HAULERS")
        .click("Apply to AI.INI too")
        .pick("Argument 1", "infantry")
        .saves(&["AI.INI +0=0,4", "AIFS.INI +0=0,4"]);
}

#[test]
fn a_triggers_fields() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("T_C_FIRE")
        .pick("Second team", "none")
        .fill("Amount", "3")
        .click("Easy")
        .expect("at least 3");
    window.saves(&[
        "+T_C_FIRE=Cinder burns the towers,C_FIRELINE,<all>,0,0,MTOWER,0300000003",
        "80.000000,1,0,2,0,<none>,0,1,1",
    ]);
}

#[test]
fn a_column_is_added_to_a_table_and_no_file_changes() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("M_PUSH").click("Show as a table");
    assert!(!window.shows("Sort by Tech level"));
    window.click("Columns").click("Show Tech level").expect("Sort by Tech level");
    window.saves(&[]);
}

#[test]
fn a_key_is_set_on_all_rows_of_a_filtered_table() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .go_to("Teams")
        .click("Show as a table")
        .click("Sort by Max")
        .click("Defensive")
        .click("Select all 3")
        .pick("Key to set", "Priority");
    window.fill("Priority", "33").click("Set on all");
    assert_eq!(
        window.save().iter().filter(|line| line.contains('+')).collect::<Vec<_>>(),
        ["AI.INI +Priority=33"; 3]
    );
}

#[test]
fn a_row_that_the_filter_hides_is_not_edited_in_bulk() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.find("M_PUSH").click("Show as a table").expect("On 1 selected team").click("Defensive");
    assert!(!window.shows("On 1 selected team"));
    assert_eq!(window.press(Modifiers::NONE, Key::Delete).enter().enter().save(), [""; 0]);
}

#[test]
fn changing_an_id_moving_and_deleting_with_a_replacement() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("M_PUSH")
        .press(Modifiers::NONE, Key::F2)
        .type_text("M_SHOVE")
        .enter()
        .expect("[M_SHOVE]")
        .enter();
    window.find("Move or copy").enter().enter();
    window
        .find("HIT_POWER")
        .press(Modifiers::NONE, Key::Delete)
        .expect("Meridian air strike")
        .pick("Replace with", "HIT_ANYTHING")
        .click("Preview")
        .click("Apply");
    window.saves(&[
        "AI.INI +[M_SHOVE]",
        "AIFS.INI +[M_SHOVE]",
        "AI.INI -[HIT_POWER]",
        "AI.INI +Script=HIT_ANYTHING",
    ]);
}

#[test]
fn pasted_text_is_registered() {
    let game = Mod::sample();
    let text = "[FORUM]\nName=From a forum\nTaskForce=M_ARMOR\nScript=HIT_POWER\nMax=1\n";
    Window::open(&game)
        .send(Event::Paste(text.into()))
        .click("Preview")
        .click("Apply")
        .saves(&["=FORUM", "AI.INI +Name=From a forum"]);
}

#[test]
fn a_maps_reinforcements_get_its_own_waypoints_and_tags() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .click("Maps")
        .click("landfall.map")
        .find("Relief arrives")
        .expect("sends it as reinforcements")
        .pick("Waypoint", "2")
        .pick("Tag", "timer");
    assert_eq!(
        window.save(),
        ["-Waypoint=A", "-Tag=TAG_LOST", "+Waypoint=C", "+Tag=TAG_RELIEF"]
            .map(|line| format!("Maps/landfall.map {line}"))
    );
}

#[test]
fn a_weight_in_the_odds_table() {
    let game = Mod::sample();
    Window::open(&game)
        .go_to("AI preview")
        .click("Odds")
        .pick("Add up by", "AI trigger")
        .click("Name, ID or unit")
        .type_text("bulwark")
        .fill("Weight of Meridian pushes", "210")
        .expect("50.0%")
        .saves(&[",210.000000,"]);
}

#[test]
fn exporting_and_cleaning_in_place() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .go_to("Export")
        .expect("keys without effect")
        .expect("- Whiner=no")
        .click("Cleaned text")
        .click("Export…")
        .enter();
    let exported = game.bytes("cleaned/AI.INI");
    assert!(exported.len() < game.bytes("AI.INI").len());
    window.click("Replace the game's own files").click("Replace the files").save();
    assert_eq!(game.bytes("AI.INI"), exported);
}

#[test]
fn an_action_with_a_waypoint_of_its_own_is_edited_on_the_teams_page() {
    let game = Mod::sample();
    game.replace("Maps/landfall.map", "1,7,1,RELIEF", "2,80,1,RELIEF,0,0,0,0,B,80,1,RELIEF");
    let mut window = Window::open(&game);
    window
        .click("Maps")
        .click("landfall.map")
        .go_to("Teams")
        .click("Relief arrives")
        .pick("Arrival 2", "2");
    assert_eq!(
        window.save()[1..],
        ["Maps/landfall.map +TRG_RELIEF=2,80,1,RELIEF,0,0,0,0,B,80,1,RELIEF,0,0,0,0,C"]
    );
}

#[test]
fn a_dialogs_dropdown_lies_above_it_the_second_time_too() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .go_to("Teams")
        .click("New attack…")
        .click("Add unit")
        .press(Modifiers::NONE, Key::Escape)
        .click("Cancel");
    let list = window.click("New attack…").control("Add unit").rect().center();
    window.tap(list).click("Trooper").click("Create").saves(&["+0=3,TROOPER"]);
}

#[test]
fn a_team_that_nothing_raises_gets_a_trigger_for_the_side_that_can_build_it() {
    let game = Mod::sample();
    let spare = "[TeamTypes]\r\n90=SPARE\r\n[SPARE]\r\nHouse=Meridian\r\nTaskForce=C_MOB\r\nScript=HIT_POWER\r\nMax=1\r\n";
    game.write("AI.INI", game.text("AI.INI") + spare);
    let mut window = Window::open(&game);
    window
        .find("SPARE")
        .expect("Cinder on Hard: never")
        .click("Add an AI trigger for it")
        .expect("Cinder on Hard: built")
        .expect("Meridian on Hard: never");
    window
        .go_to("AI preview")
        .click("Odds")
        .expect("Set the share of SPARE")
        .saves(&["+T_C_SPARE=SPARE,SPARE,"]);
}

#[test]
fn a_double_click_on_a_link_does_not_press_what_appears_under_it() {
    let game = Mod::sample();
    let mut window =
        Window::showing(&game, game.open(), egui_kittest::Harness::builder().with_step_dt(0.01));
    let remove = window.find("M_ARMOR").control("Remove member 1").rect().center();
    window.find("M_PUSH");
    // The first click lands where the button will be, and the page changes as it would for a link there.
    window.tap(remove).harness.key_press_modifiers(Modifiers::COMMAND, Key::Num3);
    window.harness.run_steps(2);
    window.tap(remove);
    assert!(!window.expect("Remove member 1").harness.state().workspace().is_dirty());
    window.harness.run_steps(100);
    window.tap(remove).saves(&["AI.INI -0=4,BULWARK"]);
}

#[test]
fn every_kind_of_object_is_renamed_in_its_heading() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    for view in ["Teams", "Task forces", "Scripts", "AI triggers"] {
        window.go_to(view).fill("Name", &format!("First of the {view}"));
    }
    window.saves(&[
        "+Name=First of the Teams",
        "+Name=First of the Task forces",
        "+Name=First of the Scripts",
        "=First of the AI triggers,",
    ]);
}

/// The controls that are meant to change no text.
const NO_EDITS: [&str; 5] =
    ["File to edit", "Successes", "Failures", "Make a private copy for", "Engine release"];

/// The fields and boxes of the page to the right of the list.
fn inputs(window: &Window<'_>) -> Vec<(String, Role)> {
    let nodes = window.harness.query_all(By::new().predicate(|node| node.raw_bounds().is_some()));
    nodes
        .filter(|node| node.rect().left() > 380.0 && node.rect().top() > 60.0)
        .filter_map(|node| Some((node.accesskit_node().label()?, node.accesskit_node().role())))
        .filter(|(_, role)| {
            matches!(role, Role::TextInput | Role::SpinButton | Role::CheckBox | Role::ComboBox)
        })
        .filter(|(name, _)| !NO_EDITS.contains(&&**name))
        .collect()
}

#[test]
fn every_input_of_every_page_changes_the_text() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    for view in ["Teams", "Task forces", "Scripts", "AI triggers"] {
        let inputs = inputs(window.go_to(view));
        assert!(inputs.len() >= 2, "{view}: {inputs:?}");
        for (name, role) in inputs {
            let is_answered = |window: &Window<'_>| {
                window.harness.state().workspace().is_dirty() || window.shows("Cancel")
            };
            match role {
                Role::CheckBox => _ = window.click(&name),
                Role::ComboBox => {
                    for step in [Key::ArrowDown, Key::ArrowUp] {
                        if !is_answered(&window) {
                            window.click(&name).press(Modifiers::NONE, step).enter();
                        }
                    }
                }
                _ => _ = window.fill(&name, "17"),
            }
            assert!(is_answered(&window), "{view}: {name}");
            window.press(Modifiers::NONE, Key::Escape).ctrl(Key::Z);
            assert!(!is_answered(&window), "{view}: {name} stays");
        }
    }
    assert_eq!(window.save(), [""; 0]);
}

#[test]
fn a_new_attack_is_checked_as_it_is_typed_and_its_ids_spell_any_name() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .go_to("Teams")
        .click("New attack…")
        .type_text("Налёт; Café")
        .expect("The name has a semicolon");
    window.ctrl(Key::A).type_text("Рейд Café").pick("Add unit", "Zealot").click("Create");
    window
        .ctrl(Key::U)
        .expect("REID_CAFE")
        .click("Cancel")
        .saves(&["+[REID_CAFE]", "+Name=Рейд Café"]);
}

#[test]
fn the_filters_of_a_map_go_when_it_is_closed() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .click("Maps")
        .click("landfall.map")
        .go_to("Teams")
        .click("In the map")
        .pick("Map", "No map");
    window.click("Cinder zealot rush").fill("Max", "9").saves(&["AI.INI +Max=9"]);
}

#[test]
fn a_line_is_moved_by_keys_or_dropped_between_two_others() {
    let game = Mod::sample();
    game.replace("AI.INI", "0=11,10\r\n", "0=11,10\r\n1=0,2\r\n2=0,3\r\n3=0,4\r\n");
    let mut window = Window::open(&game);
    window
        .go_to("Scripts")
        .click("Move line 1")
        .press(Modifiers::ALT, Key::ArrowDown)
        .press(Modifiers::ALT, Key::ArrowDown);
    window.save();
    assert_eq!(game.value("HOLD_BASE 2"), "11,10");
    let [from, below] = ["Move line 4", "Move line 2"].map(|name| window.control(name).rect());
    let gap = below.center_top() - eframe::egui::vec2(0.0, 1.5);
    window.harness.hover_at(from.center());
    window.harness.drag_at(from.center());
    window.harness.run_steps(2);
    window.harness.hover_at(gap);
    window.harness.run_steps(2);
    window.harness.drop_at(gap);
    window.settle();
    window.save();
    assert_eq!(game.value("HOLD_BASE 1"), "0,4");
}

#[test]
fn the_context_menu_acts_on_the_row_that_was_clicked() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.go_to("Teams").ctrl(Key::A).control("Meridian tank wall").click_secondary();
    window.settle();
    window.click("Duplicate").saves(&["+Name=Meridian tank wall"]);
}

#[test]
fn a_trigger_that_begins_to_count_asks_for_at_least_one() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .find("T_C_RUSH")
        .pick("Condition", "the enemy owns")
        .saves(&["C_RUSH,<all>,0,0,<none>,0100000003000000"]);
}

#[test]
fn a_task_forces_group_goes_to_both_files_on_request() {
    let game = Mod::with(&[
        ("RULES.INI", &Mod::sample().text("RULES.INI")),
        ("FIRESTRM.INI", &Mod::sample().text("FIRESTRM.INI")),
        ("AI.INI", "[TaskForces]\r\n0=SQUAD\r\n[SQUAD]\r\n0=1,ZEALOT\r\n"),
        ("AIFS.INI", "[TaskForces]\r\n0=SQUAD\r\n[SQUAD]\r\n0=2,ZEALOT\r\n"),
    ]);
    let mut window = Window::open(&game);
    window.go_to("Task forces").click("Apply to AI.INI too").fill("Group", "3");
    assert_eq!(window.save(), ["AI.INI +Group=3", "AIFS.INI +Group=3"]);
}
