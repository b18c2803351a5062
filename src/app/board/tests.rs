use wuzi_core::rules::Size;

use super::paint::Geometry;

fn geometries() -> impl Iterator<Item = Geometry> {
    (5..=22).flat_map(|lines| {
        let size = Size::try_from(lines).unwrap();
        [(360, 500, true), (1921, 977, false), (2400, 2400, true)]
            .map(|(width, height, coordinates)| Geometry::new(width, height, size, coordinates))
    })
}

#[test]
fn a_click_counts_within_eight_tenths_of_a_radius() {
    for geometry in geometries() {
        for point in geometry.size.points() {
            let (x, y) = geometry.centre(point);
            let click = |radii: f64| {
                let distance = radii * geometry.stone_radius();
                geometry.point_at(x + 0.6 * distance, y - 0.8 * distance)
            };
            assert_eq!((click(0.79), click(0.81)), (Some(point), None));
        }
    }
}

#[test]
fn lines_cover_whole_pixels_and_stones_stay_on_the_slab() {
    for geometry in geometries() {
        let (x, y) = geometry.centre(geometry.size.centre());
        assert_eq!([x, y].map(|middle| (middle - geometry.line_width / 2.0).fract()), [0.0; 2]);
        assert!(geometry.margin > geometry.stone_radius());
        assert!(geometry.margin + geometry.span() + geometry.stone_radius() < geometry.side);
    }
}

#[test]
fn star_points_are_where_players_expect_them() {
    let stars = |lines| {
        let geometry = Geometry::new(500, 500, Size::try_from(lines).unwrap(), false);
        geometry.star_points().map(|point| point.to_string()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(stars(5), "c3");
    assert_eq!(stars(15), "d4 l4 h8 d12 l12");
    assert_eq!(stars(19), "d4 j4 p4 d10 j10 p10 d16 j16 p16");
    assert_eq!(stars(20), "d4 q4 d17 q17");
}
