{let e=!1;try{e=JSON.parse(localStorage.getItem("wordgame:settings")??"{}").lessonSeen===!0}catch{}document.documentElement.toggleAttribute("data-newcomer",!e)}
