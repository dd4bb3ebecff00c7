//! The sheet, the matchups and the tech tree.

use eframe::egui::{Event, Key, Modifiers, OutputCommand};

use super::Window;
use crate::common::Mod;

fn with_twelve_vehicles() -> Mod {
    let game = Mod::sample();
    let mut rules = game.text("RULES.INI");
    for number in 1..=12 {
        rules = rules.replacen(
            "[VehicleTypes]",
            &format!("[VehicleTypes]\r\nT{number}=ZIP{number}"),
            1,
        );
        rules += &format!(
            "\r\n[ZIP{number}]\r\nOwner=Cinder\r\nTechLevel=1\r\nStrength=9\r\nCost={}\r\n",
            number * 100
        );
    }
    game.write("RULES.INI", rules);
    game
}

#[test]
fn twelve_costs_rise_for_multiplayer_in_ten_actions() {
    let game = with_twelve_vehicles();
    let mut window = Window::open(&game);
    window.ctrl(Key::M).go_to("Sheet").pick("File to edit", "MPLAYER");
    let mut actions = window.gestures;
    window
        .fill("Name or ID", "ZIP")
        .click("Cost of ZIP12")
        .press(Modifiers::COMMAND | Modifiers::SHIFT, Key::ArrowDown);
    window.gestures = 0;
    window.expect("Cost of 12 vehicles").type_text("+10%").enter();
    let lines = window.save();
    // And the two texts that are typed.
    actions += window.gestures + 2;
    assert!(actions <= 10, "{actions}");
    assert!(lines.iter().all(|line| line.starts_with("MPLAYER.INI +")), "{lines:?}");
    for number in 1..=12 {
        assert_eq!(game.value(&format!("ZIP{number} Cost")), (number * 110).to_string());
        assert_eq!(
            game.value(&format!("ZIP{number} Cost --mode campaign")),
            (number * 100).to_string()
        );
    }
    assert_eq!(window.ctrl(Key::Z).save(), [""; 0]);
}

#[test]
fn tab_ends_an_entry_and_goes_on_in_the_row() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.ctrl(Key::L).click("Cost of BULWARK").type_text("901").press(Modifiers::NONE, Key::Tab);
    window.type_text("777").enter().saves(&["RULES.INI +Cost=901", "RULES.INI +Strength=777"]);
    assert_eq!(game.value("BULWARK Strength --mode campaign"), "777");
}

#[test]
fn cells_are_edited_from_the_keyboard_with_rounding() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.ctrl(Key::L).pick("Rounding", "50").click("Cost of BULWARK").type_text("*1.5").enter();
    window.type_text("-80").enter().type_text("lots").enter().expect("Esc takes it back");
    window
        .press(Modifiers::NONE, Key::Escape)
        .click("Primary.Damage of BULWARK")
        .expect("Also changes");
    assert_eq!(
        window.save(),
        [
            "RULES.INI -Cost=850",
            "RULES.INI +Cost=1300",
            "RULES.INI -Cost=700",
            "RULES.INI +Cost=600"
        ]
    );
}

#[test]
fn sorted_rows_stay_in_place_while_they_are_edited() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window
        .ctrl(Key::M)
        .ctrl(Key::L)
        .click("Sort by Cost")
        .type_text("9000")
        .enter()
        .type_text("9001")
        .enter();
    window.save();
    assert_eq!(
        [game.value("JACKAL Cost --mode campaign"), game.value("FERRY Cost")],
        ["9000", "9001"]
    );
}

#[test]
fn a_range_is_copied_and_pasted() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.ctrl(Key::L).click("Cost of BULWARK").press(Modifiers::SHIFT, Key::ArrowDown);
    window.harness.event(Event::Copy);
    window.harness.run_steps(2);
    assert!(
        window
            .harness
            .output()
            .platform_output
            .commands
            .contains(&OutputCommand::CopyText("850\n700\n".into()))
    );
    window.click("Cost of JACKAL").send(Event::Paste("451\t99\r\n801\t\r\n".into())).click("Apply");
    window.saves(&["+Cost=451", "+Strength=99", "+Cost=801"]);
}

#[test]
fn a_sheet_is_exported_and_imported_with_a_preview() {
    let game = Mod::sample();
    let mut window = Window::open(&game);
    window.ctrl(Key::L).click("Export CSV…").click("OK");
    game.replace("sheet.csv", "FERRY,700", "FERRY,725");
    window
        .click("Import CSV…")
        .type_text("sheet.csv")
        .click("OK")
        .expect("Cost=725")
        .click("Apply");
    let mut lines = window.save();
    lines.retain(|line| !line.starts_with("sheet.csv"));
    assert_eq!(lines, ["RULES.INI -Cost=700", "RULES.INI +Cost=725"]);
}

#[test]
fn a_matchup_opens_its_duel_and_the_tree_tells_the_way() {
    let game = Mod::sample();
    game.ok("set MPLAYER.INI HOWITZER TechLevel -1");
    let mut window = Window::open(&game);
    window.click("Balance").click("Matchups").click("BULWARK against JACKAL");
    window.expect("At equal cost").expect("Jackal Buggy kills Bulwark");
    window.click("Tech tree").click("Way to MBARRACKS").expect("$600").click("In Campaign");
    window.fill("Name or ID", "howitzer").expect("In Skirmish: never, since its TechLevel is -1");
    assert_eq!(window.save(), [""; 0]);
}
