<?php
// Makes the tables, an administrator, twelve posts and some comments that await approval.
define('WP_INSTALLING', true);
$_SERVER['HTTP_HOST'] = parse_url(getenv('SITE_URL'), PHP_URL_HOST);
require 'wp-load.php';
require ABSPATH . 'wp-admin/includes/upgrade.php';
wp_install('Kiln Notes', 'admin', 'admin@example.com', false, '', 'a-test-password');

$subjects = ['Wedging', 'Centring', 'Celadon', 'Trimming', 'Handles', 'Slip', 'Bisque', 'Raku', 'Tenmoku', 'Lids', 'Wax', 'Shelves'];
foreach ($subjects as $index => $subject) {
  $practice = str_repeat('Work slowly, keep notes of each attempt, and change one thing at a time. ', 4);
  $hours = $index + 5;
  $id = wp_insert_post([
    'import_id' => 101 + $index,
    'post_title' => "Notes on $subject",
    'post_content' => "$practice\n\nAllow $hours hours for this step.\n\n$practice",
    'post_status' => 'publish',
    'post_author' => 1,
    'post_date' => sprintf('2024-%02d-01 09:00:00', $index + 1),
  ]);
  if ($index % 3) continue;
  wp_insert_comment([
    'comment_post_ID' => $id,
    'comment_author' => ['Ana', 'Ben', 'Chul', 'Dara'][$index / 3],
    'comment_content' => "Thank you for the advice on $subject.",
    'comment_approved' => 0,
  ]);
}
