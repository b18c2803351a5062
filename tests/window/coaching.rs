use crate::{
    desktop::{Desktop, wait_for},
    player::{AUTOSAVE, Wuzi, set_settings},
};

/// Black's fourth move overlooks the open three h8–j8.
const LOST: &str = "g7 h8 i6 i8 k10 j8 o15 k8 l8 g8";

#[test]
fn a_lost_game_is_reviewed_proved_and_retried_and_the_review_is_saved() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players");
    wuzi.type_moves(LOST);
    wuzi.press("Review");
    wuzi.await_text("Lessons from This Game");
    wuzi.await_words("Move 7: Black played o15. Does not stop the open three h8–j8.");
    wuzi.await_game(AUTOSAVE, "the review", |game| game.judgements().len() == 10);
    wuzi.press("Show What Follows");
    wuzi.await_text("How White Wins");
    wuzi.press("Back to Review");
    wuzi.press("Move by Move");
    wuzi.await_text("Turning Point");
    wuzi.press("Retry Mistakes");
    // Whose slip comes first depends on how far the timed search got.
    wuzi.await_words("Find a better move for");
    wuzi.type_moves("a1");
    wuzi.await_text("Not a1; try again");
    wuzi.await_moves(LOST);
    wuzi.press("Back to Review");
    wuzi.press("Back to the Lessons");
    wuzi.press("Finish the Review");
    wuzi.await_text("Rematch");
}

#[test]
fn a_teaching_leads_to_its_lesson_and_its_puzzles() {
    for (button, title) in [("Learn This", "Open Threes"), ("Practise This", "Puzzles")] {
        let desktop = Desktop::new();
        let wuzi = Wuzi::start(&desktop, "--mode two-players");
        wuzi.type_moves(LOST);
        wuzi.press("Review");
        wuzi.press(button);
        wuzi.await_words(title);
    }
}

#[test]
fn the_buttons_below_a_teaching_do_not_lie_on_its_own() {
    let desktop = Desktop::new();
    // Its one move is a plain miss, so there is one teaching however far a timed search gets.
    desktop.write("miss.sgf", "(;GM[4]SZ[15]AB[hh][ih][jh]AW[aa][ca];W[oo])");
    let wuzi = Wuzi::start(&desktop, "miss.sgf --rule freestyle");
    wuzi.press("Review");
    let [own, below] = ["Learn This", "Move by Move"].map(|name| wuzi.await_text(name));
    let window = wuzi.windows().pop().unwrap();
    wait_for("them to lie apart", || {
        let ((_, top, _, height), (_, next, ..)) =
            (own.extents_in(&window), below.extents_in(&window));
        (height > 0 && top + height <= next).then_some(())
    });
}

#[test]
fn a_six_that_does_not_win_is_explained() {
    let desktop = Desktop::new();
    let wuzi = Wuzi::start(&desktop, "--mode two-players --rule standard");
    wuzi.type_moves("d8 a1 e8 c1 f8 e1 h8 g1 i8 i1 g8");
    wuzi.await_words("The row d8–i8 is too long to win");
}

#[test]
fn a_losing_move_is_held_back_until_it_is_repeated() {
    let desktop = Desktop::new();
    desktop.write("three.txt", "g7 h8 i6 i8 k10 j8");
    set_settings(&desktop, "warn-before-losing=true");
    let wuzi = Wuzi::start(&desktop, "three.txt --rule freestyle");
    wuzi.type_moves("o15");
    wuzi.await_words("Does not stop the open three h8–j8");
    wuzi.await_move_count(6);
    wuzi.type_moves("o15");
    wuzi.await_move_count(7);
}
