//! One window: its pages, and the board that keeps its place.

use crate::{
    actions::Actions,
    desktop::{Desktop, wait_for},
    display::Display,
    player::{Wuzi, set_settings},
};

#[test]
fn under_each_page_the_game_waits_and_back_returns_to_it() {
    let desktop = Desktop::new();
    set_settings(&desktop, "clock='per-game'");
    let (wuzi, actions) = (Wuzi::start(&desktop, "--mode two-players"), Actions::on(&desktop));
    let mut moves = vec!["h8".to_owned()];
    wuzi.type_moves("h8");
    let pages = [
        ("learn", "Learn"),
        ("puzzles", "Puzzles"),
        ("my-games", "Games"),
        ("players", "Players"),
        ("tournaments", "Tournaments"),
    ];
    for (row, (action, title)) in (1..).zip(pages) {
        wuzi.await_moves(&moves.join(" "));
        actions.fire(action, None);
        wuzi.await_window(title);
        wuzi.await_text("Back");
        assert_eq!(wuzi.windows().len(), 1);

        assert!(!actions.named("undo").is_enabled && !actions.named("resign").is_enabled);
        wuzi.keys("ctrl+z");
        wuzi.press("Back");
        wuzi.await_window("Wuzi");
        wuzi.await_words(" to move");
        moves.push(format!("a{row}"));
        wuzi.type_moves(&moves[row]);
    }
    wuzi.await_moves(&moves.join(" "));
}

#[test]
fn the_start_dialog_leads_to_each_page_and_comes_back_and_ctrl_q_quits_from_one() {
    let desktop = Desktop::new();
    let mut wuzi = Wuzi::launch(&desktop, &[], "New Game");
    for (button, title) in [("Games", "Games"), ("Players", "Players"), ("Open", "Open Game")] {
        wuzi.press(button);
        wuzi.await_window(title);
        wuzi.keys("Escape");
        wuzi.await_window("New Game");
    }
    wuzi.terminal.note_closed_chooser();
    wuzi.press("Puzzles");
    wuzi.await_window("Puzzles");
    wuzi.keys("ctrl+q");
    wuzi.await_exit();
}

#[test]
fn the_board_keeps_its_size_and_place_whatever_stands_beside_it() {
    for (width, height) in [(1000, 730), (360, 640), (700, 900)] {
        let desktop = Desktop::new();
        set_settings(&desktop, &format!("window-width={width}\nwindow-height={height}"));
        let wuzi = Wuzi::start(&desktop, "--mode two-players --opening swap2");
        let corners = ["a1", "o15"].map(|point| wuzi.cell(point));
        // Once a widget that has just appeared has a size, the page has been laid out again.
        let place_with = |words: &str| {
            let sign = wuzi.await_words(words);
            wait_for("the layout", || {
                sign.is_laid_out().then(|| corners.each_ref().map(|it| it.extents()))
            })
        };
        wuzi.type_moves("h8 a1 i8");
        let place = place_with("Add Two");
        wuzi.press("Take White");
        wuzi.await_words("has Black");
        wuzi.keys("ctrl+d");
        assert_eq!(place_with("Accept"), place);
        wuzi.press("Decline");
        wuzi.press("Moves");
        assert_eq!(place_with("First Move"), place);
        wuzi.press("Analysis");
        assert_eq!(place_with("Best moves for"), place);
        wuzi.keys("F9 F9");
        wuzi.type_moves("a2 j8 a3 k8 a4 l8");
        assert_eq!(place_with("Rematch"), place);
    }
}

#[test]
fn the_header_bars_words_go_below_their_icons_before_they_are_cut_short() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let mode = wait_for("Mode", || wuzi.find(|widget| widget.is_button_named("Mode")));
    for (width, is_stacked) in [("680", true), ("1000", false)] {
        desktop.xdotool(&["getactivewindow", "windowsize", width, "420"]).unwrap();
        wait_for("the button's shape", || {
            let (_, _, width, height) = mode.extents();
            ((2 * width < 3 * height) == is_stacked).then_some(())
        });
    }
}

#[test]
fn the_header_bars_words_are_whole_in_the_narrowest_window() {
    for (language, window_buttons, caption) in
        [("en", "minimize,maximize,close", "New Game"), ("ru", "close", "Новая игра")]
    {
        let mut desktop = Desktop::new();
        desktop.set("LANGUAGE", language);
        let settings =
            format!("gtk-font-name=Cantarell 11\ngtk-decoration-layout=:{window_buttons}");
        desktop.write(".config/gtk-4.0/settings.ini", &format!("[Settings]\n{settings}\n"));
        let wuzi = Wuzi::start(&desktop, "--mode two-players");
        let button = wait_for("the button", || wuzi.find(|it| it.is_button_named(caption)));
        let width_in = |window_width: i32| {
            let width = window_width.to_string();
            desktop.xdotool(&["getactivewindow", "windowsize", &width, "800"]).unwrap();
            wait_for("the new size", || {
                wuzi.windows().pop().filter(|it| (it.extents().2 - window_width).abs() <= 10)
            });
            button.extents().2
        };
        wait_for("a button that has not shrunk", || (width_in(480) == width_in(370)).then_some(()));
    }
}

#[test]
fn the_main_menu_opens_by_key_and_gives_the_focus_back_to_the_board() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    let centre = wuzi.cell("h8");
    // The first time makes the menu's items, and the second finds them.
    for _ in 0..2 {
        wuzi.keys("F10");
        wait_for("the first item", || wuzi.find(|it| it.is_focused() && it.name() == "Learn"));
        wuzi.keys("Escape");
        wait_for("the board's focus", || centre.is_focused().then_some(()));
    }
    wuzi.keys("Right Return");
    wuzi.await_moves("i8");
}

#[test]
#[ignore = "needs WUZI_TEST_GTK"]
fn a_double_click_on_a_submenus_title_leads_back_without_a_warning() {
    let desktop = Desktop::new();
    let (wuzi, display) = (Wuzi::start(&desktop, "--mode two-players"), Display::of(&desktop));
    wuzi.keys("F10");
    wait_for("the first item", || wuzi.find(|it| it.is_focused() && it.name() == "Learn"));
    wuzi.keys("g");
    wait_for("the submenu alone", || wuzi.sees("Learn").is_none().then_some(()));
    point_at_the_menus_top(&display);
    click(&display);
    click(&display);
    // The first item comes to lie where the title was.
    wait_for("the menu to close", || {
        display.popup().inspect(|_| click(&display)).is_none().then_some(())
    });
    wuzi.await_window("Learn");
    assert_eq!(wuzi.terminal.printed(), "");
}

#[test]
#[ignore = "needs WUZI_TEST_GTK"]
fn back_from_a_page_that_was_clicked_in_the_main_menu_the_board_has_the_focus() {
    let desktop = Desktop::new();
    let (wuzi, display) = (Wuzi::start(&desktop, "--mode two-players"), Display::of(&desktop));
    let area = display.windows().pop().unwrap().area;
    let (left, top, ..) = wuzi.await_text("Main Menu").extents_in(&wuzi.windows().pop().unwrap());
    display.move_pointer((area.left + left + 10, area.top + top + 10));
    click(&display);
    point_at_the_menus_top(&display);
    click(&display);
    wuzi.await_layout("Learn");
    wuzi.keys("Escape");
    wuzi.await_window("Wuzi");
    wuzi.keys("Return");
    wuzi.await_moves("h8");
}

fn click(display: &Display) {
    [true, false].into_iter().for_each(|is_down| display.set_button(1, is_down));
}

/// At its first item, or at the title of a submenu.
fn point_at_the_menus_top(display: &Display) {
    let menu = wait_for("the menu", || display.popup()).area;
    display.move_pointer((menu.left + menu.width / 2, menu.top + 36));
}

#[test]
fn what_a_panel_hides_of_the_status_bar_is_told_over_it() {
    let desktop = Desktop::new();
    set_settings(&desktop, "window-width=360\nwindow-height=700");
    let wuzi = Wuzi::start(&desktop, "--mode two-players --rule renju");
    wuzi.type_moves("h8 a1 i8 a3 j9 a5 j10 a7");
    wuzi.keys("F9");
    wuzi.await_text("Comment");
    assert!(wuzi.sees("Hint").is_none());
    wuzi.type_moves("j8");
    wuzi.await_text("j8 is forbidden: it makes two open threes");
    wuzi.keys("ctrl+h");
    wuzi.await_words("Hint: try");
    wuzi.type_moves("o1 a2 o3 a4");
    wuzi.await_text("White wins");
}
