package com.example.wallet;

record Balance(long cents) {}
