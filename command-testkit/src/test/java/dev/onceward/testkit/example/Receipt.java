package dev.onceward.testkit.example;

record Receipt(String bookingNumber) {}
